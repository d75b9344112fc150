package buildflags

import (
	"strconv"
	"strings"
)

// Form is a source form of Fortran.
type Form uint8

const (
	AnyForm Form = iota
	FreeForm
	FixedForm
)

// FortranFlags is what only bears on Fortran.
type FortranFlags struct {
	Compiler bool // the command runs a Fortran compiler
	Form     Form
	// LineLength is the last column of fixed form, or 0 if no flag gives it.
	LineLength int
}

// anyLength stands for a line length without limit.
const anyLength = 1 << 30

// readFortran reads the flags of gfortran, flang, nvfortran, ifx and Cray's ftn.
func (r *reader) readFortran() bool {
	f := &r.Fortran
	if f.Compiler && (r.flag == "-f" || r.flag == "-N") { // Cray's "-f free" and "-N 132"
		r.flag += r.next()
	}
	switch r.flag {
	case "-ffree-form", "-Mfree", "-Mfreeform", "-free", "-FR", "-ffree", "-fno-fixed-form", "-Mnofixed", "-nofixed":
		f.Form = FreeForm
	case "-ffixed-form", "-Mfixed", "-fixed", "-FI", "-ffixed", "-fno-free-form", "-Mnofree", "-Mnofreeform", "-nofree":
		f.Form = FixedForm
	case "-Mextend", "-132":
		f.LineLength = 132
	case "-72", "-80":
		f.setLineLength(r.flag[1:])
	case "-extend-source", "-extend_source":
		if f.LineLength = 132; len(r.rest) > 0 && f.setLineLength(r.rest[0]) {
			r.next()
		}
	case "-module", "-module-dir", "-J":
		r.next() // where the compiler writes its module files
	default:
		for _, prefix := range []string{"-ffixed-line-length-", "-ffixed-line-length=", "-N"} {
			if length, ok := strings.CutPrefix(r.flag, prefix); ok {
				return f.setLineLength(length)
			}
		}
		return false
	}
	return true
}

func (f *FortranFlags) setLineLength(text string) bool {
	length, err := strconv.Atoi(text)
	switch {
	case text == "none" || err == nil && length == 0:
		f.LineLength = anyLength
	case err == nil && length > 6:
		f.LineLength = min(length, anyLength)
	default:
		return false
	}
	return true
}
