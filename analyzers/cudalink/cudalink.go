// Package cudalink reports device code that cannot be linked.
package cudalink

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudalink",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	program := pass.ResultOf[targets.Analyzer].(*targets.Result).Program
	if program == nil {
		return nil, nil
	}
	for _, key := range program.Keys() {
		for _, declared := range program.Symbols(key) {
			if !declared.Defined && declared.Space != front.UnknownSpace && declared.Memory != front.UnknownMemory {
				checkSymbol(pass, program, declared)
			}
		}
	}
	return nil, nil
}

// checkSymbol judges what a unit uses without defining it.
func checkSymbol(pass *analysis.Pass, program *targets.Program, declared targets.Symbol) {
	user := program.Unit(declared.Unit)
	defined, isDefined := program.Definition(declared)
	isVariable := declared.Space == front.NoSpace
	// A host compiler drops the attribute from a header that it shares with the GPU's.
	dropped := user.GPU == front.NoModel && declared.At.Path != user.Path
	if isVariable && isDefined && defined.Memory != declared.Memory && defined.Memory != front.UnknownMemory && !dropped {
		unit.ReportAt(pass, unit.Warning, declared.At, "'%s' is declared as a %s variable here, but another file defines it as a %s variable",
			declared.Name, spaces.MemoryName(declared.Memory), spaces.MemoryName(defined.Memory)).
			NoteAt(defined.At, "'%s' is defined here", defined.Name).Done()
		return
	}
	onDevice := declared.Space == front.Device || declared.Space == front.HostDevice || declared.Memory >= front.DeviceMemory
	if !onDevice || declared.DeviceUse.Path == "" || user.Incomplete || user.Compiler == front.NVHPC {
		return
	}
	what := "device function"
	if isVariable {
		what = spaces.MemoryName(declared.Memory) + " variable"
	}
	switch {
	case user.FlagsKnown && !user.Relocatable:
		// nvcc quietly gives the unit a variable of its own.
		level := unit.Error
		if isVariable && user.Compiler == front.NVCC {
			level = unit.Warning
		}
		finding := unit.ReportAt(pass, level, declared.DeviceUse, "%s '%s' is not defined in this file, so using it needs relocatable device code (%s)",
			what, declared.Name, gpurule.RelocatableFlag(user.Compiler))
		if isDefined {
			finding.NoteAt(defined.At, "'%s' is defined here", defined.Name)
		}
		finding.Done()
	case isDefined:
		if owner := program.Unit(defined.Unit); owner.FlagsKnown && !owner.Relocatable && owner.GPU != front.NoModel {
			unit.ReportAt(pass, unit.Warning, declared.DeviceUse, "%s '%s' is defined in a file that is compiled without relocatable device code (%s)",
				what, declared.Name, gpurule.RelocatableFlag(owner.Compiler)).NoteAt(defined.At, "'%s' is defined here", defined.Name).Done()
		}
	case program.SurelyUndefined(declared.Key):
		unit.ReportAt(pass, unit.Error, declared.DeviceUse, "%s '%s' is used, but no file of the program defines it", what, declared.Name).
			NoteAt(declared.At, "'%s' is declared here", declared.Name).Done()
	}
}
