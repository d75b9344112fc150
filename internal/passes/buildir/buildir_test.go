package buildir_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// The inputs of the checks hold most kinds of statement and directive, right and wrong.
func TestLoweringVerifies(t *testing.T) {
	paths, _ := filepath.Glob("../../../analyzers/*/testdata/*.*")
	lowered := 0
	for _, path := range paths {
		if !slices.Contains([]string{".c", ".cpp", ".cu", ".hip", ".f", ".f90", ".F90", ".cuf"}, filepath.Ext(path)) {
			continue
		}
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		probe := &analysis.Analyzer{Name: "probe", Doc: "verify", Requires: []*analysis.Analyzer{unit.Analyzer, buildir.Analyzer},
			Run: unit.EachOfAll(func(u *unit.Reading) {
				for _, fn := range u.Funcs {
					if f := buildir.Of(u).Lowered(fn); f != nil {
						lowered++
						if err := ir.Verify(f); err != nil {
							t.Errorf("%s: %v", path, err)
						}
					}
				}
			})}
		if _, err := driver.CheckText([]*analysis.Analyzer{probe}, filepath.Base(path), string(text)); err != nil {
			t.Fatal(err)
		}
	}
	if lowered < 500 {
		t.Errorf("only %d functions were lowered", lowered)
	}
}

func TestVerifyRejects(t *testing.T) {
	slot := &ir.Instr{Op: ir.Slot, ID: 0, More: &ir.More{}}
	stray := &ir.Instr{Op: ir.Block, ID: 1, More: &ir.More{}}
	for name, in := range map[string]*ir.Instr{
		"an operand that is not yet made":   {Op: ir.Not, X: slot, ID: 2, More: &ir.More{}},
		"a missing operand":                 {Op: ir.Not, ID: 2, More: &ir.More{}},
		"an exit from a block it is not in": {Op: ir.Exit, ID: 2, Node: front.Span{}, More: &ir.More{Target: stray}},
	} {
		if ir.Verify(&ir.Func{Source: &front.Func{}, Body: []*ir.Instr{in}, Results: 3}) == nil {
			t.Errorf("%s passes", name)
		}
	}
}
