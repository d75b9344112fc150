package buildflags

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// syntax is a family of compilers that spell their flags alike.
type syntax uint8

const (
	gnuSyntax  syntax = iota // also Clang, hipcc, icpx and nvc++
	nvccSyntax               // values are comma lists
	clSyntax                 // flags may begin with a slash
	anySyntax                // what a user gives: the first, and cl's flags where they are no paths
)

// maxOptionFiles stops files of flags that name each other.
const maxOptionFiles = 64

type reader struct {
	*Flags
	place  Place
	syntax syntax
	// windows is set if the command is quoted by the rules of Windows.
	windows bool
	// separateMemory is set once a flag has ruled out what -stdpar would imply.
	separateMemory bool

	flag string   // the flag being read
	rest []string // the arguments after it
	err  error
}

func (r *reader) read(args []string) error {
	for r.rest = args; len(r.rest) > 0 && r.err == nil; {
		r.flag, r.rest = r.rest[0], r.rest[1:]
		switch {
		case strings.HasPrefix(r.flag, "@"):
			r.readFile(r.flag[1:])
		case r.syntax == clSyntax && r.readCL():
		case r.syntax == anySyntax && strings.HasPrefix(r.flag, "/") && !exists(r.flag) && r.readCL():
		case strings.HasPrefix(r.flag, "-"):
			_ = r.readFortran() || r.toggle(r.flag) || r.readSwitch() || r.readForwarded() || r.readGPUs() || r.readValued() || r.readCray()
		}
	}
	return r.err
}

// nested reads the flags that another flag carries.
func (r *reader) nested(args []string, s syntax) {
	inner := &reader{Flags: r.Flags, place: r.place, syntax: s, windows: r.windows}
	if err := inner.read(args); r.err == nil {
		r.err = err
	}
}

func (r *reader) readFile(name string) {
	path := r.place.Resolve(name)
	if len(r.OptionFiles) >= maxOptionFiles {
		r.err = fmt.Errorf("%s: more than %d files of flags; does one name itself?", path, maxOptionFiles)
		return
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		r.err = fmt.Errorf("%s: the file of flags is not a regular file", path)
		return
	}
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) && strings.HasSuffix(name, ".modmap") {
		return // CMake names a module map that only the build writes
	} else if err != nil {
		r.err = fmt.Errorf("cannot read the file of flags: %w", err)
		return
	}
	r.OptionFiles = append(r.OptionFiles, path)
	args, err := Split(strings.ReplaceAll(string(text), "\r", "\n"), r.windows)
	if err != nil {
		r.err = fmt.Errorf("%s: %w", path, err)
		return
	}
	r.nested(args, r.syntax)
}

// next takes the argument after the flag.
func (r *reader) next() string {
	if len(r.rest) > 1 && r.rest[0] == "-Xclang" {
		r.rest = r.rest[1:]
	}
	if len(r.rest) == 0 {
		r.err = fmt.Errorf("the compiler flag %s lacks its value", r.flag)
		return ""
	}
	value := r.rest[0]
	r.rest = r.rest[1:]
	return value
}

// value matches "NAME VALUE" and "NAME=VALUE" for any of the names.
func (r *reader) value(names ...string) (string, bool) {
	for _, name := range names {
		if rest, ok := strings.CutPrefix(r.flag, name); ok && rest == "" {
			return r.next(), true
		} else if ok && rest[0] == '=' {
			return rest[1:], true
		}
	}
	return "", false
}

// joined is like value, and matches "NAMEVALUE" too for the first name.
func (r *reader) joined(names ...string) (string, bool) {
	if value, ok := r.value(names...); ok {
		return value, true
	}
	return strings.CutPrefix(r.flag, names[0])
}

// list returns the items of a flag's value.
func (r *reader) list(value string) []string {
	if r.syntax == nvccSyntax {
		return splitCommas(value)
	}
	return []string{value}
}

// readSwitch reads the flags whose value, if any, is in the same argument.
func (r *reader) readSwitch() bool {
	o := &r.Options
	name, value, _ := strings.Cut(r.flag, "=")
	switch name {
	case "-fopenmp-version":
		version, err := Version(value, 20, 25, 30, 31, 40, 45, 50, 51, 52, 60, 61)
		if o.OpenMPVersion = min(version, 60); err != nil {
			r.err = fmt.Errorf("%s: %w", r.flag, err)
		}
	case "-stdpar":
		o.UnifiedMemory = o.UnifiedMemory || value != "multicore" && !r.separateMemory
	case "-ta":
		r.OpenACC = true
		r.readMemoryMode(value)
	case "-cuda", "-Mcuda":
		// To nvcc, -cuda names the last phase to run.
		if r.syntax != nvccSyntax {
			r.CXXAs = CUDA
		}
	case "-gpu":
		r.addGPUs(value)
		r.readMemoryMode(value)
		if strings.Contains(value, "rdc") {
			o.RelocatableDeviceCode = !strings.Contains(value, "nordc")
		}
	case "-ansi":
		r.CStandard, r.CXXStandard = 1989, 1998
	case "-c89", "-c99", "-c11", "-c17", "-c18", "--c++03", "--c++11", "--c++14", "--c++17", "--c++20", "--c++23":
		r.setStandard(strings.TrimLeft(name, "-"))
	default:
		return false
	}
	return true
}

// readMemoryMode reads the words of nvc++'s -gpu or -ta that choose how memory is shared.
// Managed memory is only the heap, but that is where most arrays are.
func (r *reader) readMemoryMode(words string) {
	for word := range strings.FieldsFuncSeq(words, func(c rune) bool { return c == ',' || c == ':' }) {
		switch word {
		case "managed", "unified":
			r.Options.UnifiedMemory, r.separateMemory = true, false
		case "separate":
			r.Options.UnifiedMemory, r.separateMemory = false, true
		}
	}
}

// readForwarded reads the flags that hand other flags to a tool.
func (r *reader) readForwarded() bool {
	if value, ok := r.value("-Xcompiler", "--compiler-options"); ok {
		host := anySyntax
		if r.windows {
			host = clSyntax
		}
		for _, item := range splitCommas(value) {
			// An item may be a flag whose value comes in the next -Xcompiler.
			inner := &reader{Flags: r.Flags, place: r.place, syntax: host, windows: r.windows}
			args, _ := Split(item, r.windows)
			_ = inner.read(args)
		}
	} else if value, ok := r.value("--options-file", "-optf"); ok {
		for _, name := range splitCommas(value) {
			r.readFile(name)
		}
	} else if value, ok := strings.CutPrefix(r.flag, "-Wp,"); ok {
		r.nested(strings.Split(value, ","), gnuSyntax)
	} else if _, ok := r.value("-o", "--output-file", "-MF", "-MT", "-MQ", "-Xlinker", "--linker-options",
		"-Xassembler", "-Xptxas", "--ptxas-options", "-Xnvlink", "-Xfatbin", "-Xcudafe", "-Xarchive", "-mllvm",
		"-include-pch", "-isystem-after"); !ok {
		// What follows -Xclang, -Xpreprocessor or -Xarch_device is read as a flag of its own.
		return false
	}
	return true
}

// readValued reads the flags whose value may be the next argument.
func (r *reader) readValued() bool {
	if value, ok := r.joined("-I", "--include-path", "--include-directory"); ok {
		r.addPaths(&r.IncludeDirs, value)
	} else if value, ok := r.joined("-isystem", "--system-include"); ok {
		r.addPaths(&r.SystemDirs, value)
	} else if value, ok := r.joined("-idirafter", "-cxx-isystem"); ok {
		r.addPaths(&r.SystemDirs, value)
	} else if value, ok := r.joined("-iquote"); ok {
		r.addPaths(&r.QuoteDirs, value)
	} else if value, ok := r.joined("-include", "--include", "--pre-include", "--preinclude", "-imacros"); ok {
		r.addForced(value)
	} else if value, ok := r.joined("-D", "--define-macro"); ok {
		r.addMacros("D", value)
	} else if value, ok := r.joined("-U", "--undefine-macro"); ok {
		r.addMacros("U", value)
	} else if value, ok := r.value("-std", "--std"); ok {
		r.setStandard(value)
	} else if value, ok := r.joined("-x", "--x", "--language"); ok {
		r.setLanguage(value)
	} else if value, ok := r.value("-rdc", "--relocatable-device-code"); ok {
		r.Options.RelocatableDeviceCode = value == "true"
	} else if value, ok := r.value("-default-stream", "--default-stream", "-fgpu-default-stream"); ok {
		r.Options.Switches.Set(front.PerThreadStream, value == "per-thread")
	} else {
		return false
	}
	return true
}

func (r *reader) addPaths(to *[]string, value string) {
	for _, path := range r.list(value) {
		if path != "" && path != "-" {
			*to = append(*to, r.place.Resolve(path))
		}
	}
}

// addForced adds headers, which compilers look for in the working folder first
// and then on the include path.
func (r *reader) addForced(value string) {
	for _, name := range r.list(value) {
		if path := r.place.Resolve(name); isFile(path) {
			name = path
		}
		r.ForcedIncludes = append(r.ForcedIncludes, name)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (r *reader) addMacros(action, value string) {
	for _, macro := range r.list(value) {
		if macro != "" {
			r.Macros = append(r.Macros, action+macro)
		}
		if action == "D" {
			r.noteMacro(macro)
		}
	}
}

// readCL reads a flag that is particular to cl and clang-cl.
func (r *reader) readCL() bool {
	if len(r.flag) < 2 || r.flag[0] != '/' && r.flag[0] != '-' {
		return false
	}
	name := r.flag[1:]
	argument := func(prefix string) string {
		if name == prefix {
			return r.next()
		}
		return name[len(prefix):]
	}
	is := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case name == "link":
		r.rest = nil
	case name == "TP" || is("Tp"):
		r.Language = CXX
	case name == "TC" || is("Tc"):
		r.Language = C
	case r.toggle("-" + name):
		if is("openmp") {
			r.SpelledFor = front.MSVC
		}
	case is("std:"):
		r.setStandard(argument("std:"))
	case is("clang:"):
		r.nested([]string{argument("clang:")}, gnuSyntax)
	case is("external:I"):
		r.addPaths(&r.SystemDirs, argument("external:I"))
	case is("imsvc"):
		r.addPaths(&r.SystemDirs, argument("imsvc"))
	case is("FI"):
		r.addForced(argument("FI"))
	case is("I"):
		r.addPaths(&r.IncludeDirs, argument("I"))
	case is("D"):
		macro := argument("D")
		if i := strings.IndexAny(macro, "=#"); i >= 0 {
			macro = macro[:i] + "=" + macro[i+1:]
		}
		r.addMacros("D", macro)
	case is("U") && !strings.Contains(name, "/"): // not a path such as /Users/me/a.c
		r.addMacros("U", argument("U"))
	default:
		return false
	}
	return true
}
