package customvet

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// NearCall reports device code that calls a function which another file defines.
var NearCall = &analysis.Analyzer{
	Name: "nearcall",
	Doc: `device calls that cross files

Such a call cannot be inlined, which costs our kernels registers and time.`,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer},
	Run:      runNearCall,
}

func runNearCall(pass *analysis.Pass) (any, error) {
	// The targets pass exports a fact for each unit, and merges them in the link step.
	program := pass.ResultOf[targets.Analyzer].(*targets.Result).Program
	if program == nil {
		return nil, nil
	}
	for _, key := range program.Keys() {
		symbols := program.Symbols(key)
		definition := slices.IndexFunc(symbols, func(s targets.Symbol) bool { return s.Defined })
		if definition < 0 || symbols[definition].Space == front.NoSpace {
			continue
		}
		for _, s := range symbols {
			if !s.Defined && s.DeviceUse.Path != "" {
				unit.ReportAt(pass, unit.Warning, s.DeviceUse, "device code calls '%s', which another file defines", s.Name).
					NoteAt(symbols[definition].At, "move this definition to a header").
					Done()
			}
		}
	}
	return nil, nil
}
