package cudacall

import (
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkProgram reports a function that one unit uses in another space than the unit that defines it gives it.
func checkProgram(pass *analysis.Pass, program *targets.Program) {
	for _, key := range program.Keys() {
		for _, declared := range program.Symbols(key) {
			if declared.Defined || declared.Space <= front.UnknownSpace {
				continue
			}
			defined, ok := program.Definition(declared)
			if ok && defined.Space > front.UnknownSpace && !serves(defined, declared) {
				unit.ReportAt(pass, unit.Warning, declared.At, "'%s' is declared as a %s here, but another file defines it as a %s",
					declared.Name, kind(declared.Space), kind(defined.Space)).
					NoteAt(defined.At, "'%s' is defined here", defined.Name).Done()
			}
		}
	}
}

// serves reports whether a definition has the code that the users of a declaration need.
func serves(defined, declared targets.Symbol) bool {
	switch declared.Space {
	case front.Kernel:
		return defined.Space == front.Kernel
	case front.HostDevice:
		return defined.Space != front.Kernel && (defined.Space != front.Host || declared.DeviceUse.Path == "")
	case front.Host:
		// Plain C++ may declare a kernel without its attribute, to pass its address to the runtime.
		return defined.Space != front.Device && (defined.Space != front.Kernel || !declared.Called)
	}
	return defined.Space == front.Device || defined.Space == front.HostDevice
}

func kind(space front.Space) string {
	if space == front.Kernel {
		return "kernel"
	}
	return space.String() + " function"
}
