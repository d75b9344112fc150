package driver

import (
	"bytes"
	"context"
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/host"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// analyze runs analyzers in order on one synthetic package, and returns their results.
// One that fails takes with it only those that require it.
func (d *Driver) analyze(ctx context.Context, order []*analysis.Analyzer, pkg *host.Package, linked []*Result, result *Result, files pp.Files) map[*analysis.Analyzer]any {
	pkg.Report = func(pass *analysis.Pass, f finding.Finding) {
		if slices.Contains(d.checks, pass.Analyzer) {
			result.Findings = append(result.Findings, f)
		}
	}
	base := analysis.Pass{
		Fset:             token.NewFileSet(),
		Pkg:              types.NewPackage(result.Path, "unit"),
		TypesInfo:        &types.Info{},
		ReadFile:         files.Bytes,
		ImportObjectFact: func(types.Object, analysis.Fact) bool { return false },
		ExportObjectFact: func(types.Object, analysis.Fact) { panic("a translation unit has no Go objects") },
		AllObjectFacts:   func() []analysis.ObjectFact { return nil },
		// These serve an analyzer that declares no facts.
		ImportPackageFact: func(*types.Package, analysis.Fact) bool { return false },
		ExportPackageFact: func(fact analysis.Fact) { panic(fmt.Sprintf("%T is not among the analyzer's FactTypes", fact)) },
		AllPackageFacts:   func() []analysis.PackageFact { return nil },
	}
	facts := newFactStore(base.Pkg, result, linked)
	results := map[*analysis.Analyzer]any{unit.Analyzer: pkg}
analyzers:
	for _, a := range order {
		if err := ctx.Err(); err != nil {
			result.fail(err)
			break
		}
		pass := base
		pass.Analyzer = a
		pass.ResultOf = make(map[*analysis.Analyzer]any, len(a.Requires))
		for _, required := range a.Requires {
			value, ok := results[required]
			if !ok {
				continue analyzers
			}
			pass.ResultOf[required] = value
		}
		pass.Report = func(diagnostic analysis.Diagnostic) { pkg.Report(&pass, fromDiagnostic(&pass, diagnostic)) }
		if len(a.FactTypes) > 0 {
			facts.serve(&pass)
		}
		err := d.protect(func() error {
			value, err := a.Run(&pass)
			if err == nil && reflect.TypeOf(value) != a.ResultType {
				err = fmt.Errorf("its result is a %T, but its ResultType is %v", value, a.ResultType)
			}
			if err == nil {
				results[a] = value
			}
			return err
		})
		if err != nil {
			result.fail(fmt.Errorf("%s: %w", a.Name, err))
		}
	}
	result.Findings = finding.Sorted(result.Findings)
	return results
}

// fromDiagnostic converts what an analyzer reported without the unit package.
func fromDiagnostic(pass *analysis.Pass, d analysis.Diagnostic) finding.Finding {
	place := func(pos token.Pos) front.Position {
		at := pass.Fset.Position(pos)
		if !at.IsValid() {
			return front.Position{Path: pass.Pkg.Path(), Line: 1, Column: 1}
		}
		return front.Position{Path: at.Filename, Line: at.Line, Column: at.Column, Offset: at.Offset}
	}
	f := finding.Finding{Position: place(d.Pos), Level: finding.Warning, Check: pass.Analyzer.Name, Message: d.Message}
	for _, related := range d.Related {
		f.Notes = append(f.Notes, finding.Note{Position: place(related.Pos), Message: related.Message})
	}
	return f
}

// panicSite returns the frames of a stack trace that lead up to the panic.
func panicSite(stack []byte) []byte {
	const frames = 6
	if i := bytes.LastIndex(stack, []byte("\npanic(")); i >= 0 {
		stack = stack[i+1:]
	}
	var site []byte
	for i, line := range bytes.Split(stack, []byte("\n")) {
		// Each frame is a function and a place; the first is the panic itself.
		if i%2 == 1 && i > 1 && i < 2*(frames+1) {
			place, _, _ := bytes.Cut(line, []byte(" +0x"))
			site = append(append(site, place...), '\n')
		}
	}
	return bytes.TrimRight(site, "\n")
}
