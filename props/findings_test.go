package props

import (
	"context"
	"fmt"
	"math/rand"
	"reflect"
	"slices"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/fix"
)

func TestStyleKeepsTheFindings(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		style := Style{Renamed: r.Intn(2) == 0, Spaced: r.Intn(2) == 0, CRLF: r.Intn(2) == 0, Template: p.CXX}
		return same("as\n"+p.Source(style), p.findings(), check(p.input(style)))
	})
}

func TestAMissingHeaderAddsNoFinding(t *testing.T) {
	holdForPrograms(t, func(p Program, _ *rand.Rand) string {
		input := p.input(Style{Header: "declarations.h"})
		without := check(input)
		input.Files["declarations.h"] = Declarations(p.Model) + "\n"
		with := check(input)
		for _, f := range without {
			// A fault may come to light once the one before it on its line cannot be seen.
			if !slices.ContainsFunc(with, func(other finding.Finding) bool { return other.Line == f.Line }) {
				return changed("without its header", with, without)
			}
		}
		return ""
	})
}

func TestASafeFixRemovesItsFindingAndAddsNoError(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		at, clauses := p.innermost()
		if len(clauses) > 0 && r.Intn(2) == 0 {
			// Slips of the pen and old names are what most fixes mend.
			c := &clauses[r.Intn(len(clauses))]
			c.Name = pick(r, []string{"p" + c.Name, c.Name[:len(c.Name)-1]})
		}
		input := p.WithClauses(at, clauses).input(Style{})
		input.Options.Strict = true
		before := check(input)
		for _, f := range before {
			for _, offered := range f.Fixes {
				if offered.Safe {
					return checkFix(input, before, f, offered)
				}
			}
		}
		return passedOver
	})
}

func checkFix(input driver.Program, before []finding.Finding, mended finding.Finding, offered finding.Fix) string {
	text, err := fix.Apply([]byte(input.Files[mended.Path]), offered.Edits)
	if err != nil {
		return err.Error()
	}
	original := input.Files[mended.Path]
	input.Files[mended.Path] = string(text)
	after := check(input)
	count := func(findings []finding.Finding) int {
		return len(slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return f.Line != mended.Line || f.Message != mended.Message }))
	}
	// Mending an error may uncover those that it hid, but a valid program must stay valid.
	if count(after) >= count(before) || len(errorsOf(before)) == 0 && len(errorsOf(after)) > 0 {
		return original + changed(fmt.Sprintf("after the fix %q\n%s", offered.Title, text), before, after)
	}
	return ""
}

func TestChecksAreIndependent(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		all := p.findings()
		if len(all) == 0 {
			return passedOver
		}
		name := pick(r, all).Check
		chosen := slices.DeleteFunc(hpcvet.Checks(), func(a *analysis.Analyzer) bool { return a.Name != name && r.Intn(4) > 0 })
		r.Shuffle(len(chosen), func(i, k int) { chosen[i], chosen[k] = chosen[k], chosen[i] })
		got, err := p.input(Style{}).Check(chosen...)
		want := slices.DeleteFunc(all, func(f finding.Finding) bool {
			return !slices.ContainsFunc(chosen, func(a *analysis.Analyzer) bool { return a.Name == f.Check })
		})
		if err != nil || !reflect.DeepEqual(got, want) {
			return changed(fmt.Sprintf("from the checks %v alone (error: %v)", chosen, err), want, got)
		}
		return ""
	})
}

func TestWorkersDoNotChangeTheFindings(t *testing.T) {
	t.Parallel()
	r := rand.New(rand.NewSource(*seed))
	dir := t.TempDir()
	texts := map[string][]byte{}
	var requests []load.Request
	for i := range *runs {
		p := NewProgram(r, pick(r, models))
		header := fmt.Sprintf("%v.h", p.Model)
		request := load.Request{Path: fmt.Sprintf("%s/%d%s", dir, i, p.FileName())}
		if err := request.Flags.Add(p.Flags(), buildflags.Place{Dir: dir}); err != nil {
			t.Fatal(err)
		}
		texts[request.Path], texts[dir+"/"+header] = []byte(p.Source(Style{Header: header})), []byte(Declarations(p.Model)+"\n")
		requests = append(requests, request)
	}
	with := func(workers int) []finding.Finding {
		d := driver.New(hpcvet.Checks())
		d.Cache = &pp.Cache{Overlay: func(path string) ([]byte, bool) { return texts[path], texts[path] != nil }}
		return driver.Findings(d.CheckAll(context.Background(), requests, workers, nil)...)
	}
	if one, many := with(1), with(8); len(one) == 0 || !reflect.DeepEqual(one, many) {
		t.Errorf("one worker has %d findings and eight have %d, or they differ", len(one), len(many))
	}
}

func cudaErrors(text string) (lines []int, findings []finding.Finding) {
	findings = errorsOf(check(driver.Program{Files: map[string]string{"program.cu": text}, Options: front.Options{Compiler: front.Clang}}))
	for _, f := range findings {
		lines = append(lines, f.Line)
	}
	return slices.Compact(lines), findings
}

func TestWrongCallsFollowReachability(t *testing.T) {
	t.Parallel()
	hold(t, NewCallGraph, func(g CallGraph, _ *rand.Rand) string {
		if got, findings := cudaErrors(g.Function("f")); !slices.Equal(got, g.WrongCalls()) {
			return fmt.Sprintf("the wrong calls are on lines %v, but it gets%s", g.WrongCalls(), describe(findings))
		}
		return ""
	})
}

func TestAnInferredSpaceIgnoresTheOrderOfFields(t *testing.T) {
	t.Parallel()
	hold(t, NewAggregate, func(a Aggregate, r *rand.Rand) string {
		shuffled := Aggregate{slices.Clone(a.Fields), a.User}
		r.Shuffle(len(a.Fields), func(i, k int) { shuffled.Fields[i], shuffled.Fields[k] = shuffled.Fields[k], shuffled.Fields[i] })
		_, before := cudaErrors(a.String())
		_, after := cudaErrors(shuffled.String())
		if a.Usable() != (len(before) == 0) {
			return fmt.Sprintf("whether the class is usable is %v, but it gets%s", a.Usable(), describe(before))
		}
		return same(fmt.Sprint("with the fields ", shuffled.Fields), before, after)
	})
}
