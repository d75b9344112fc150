package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/report/output"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// inspect returns a subcommand that takes the usual paths, options and flags,
// and calls describe on each reading. Describe may use the results of the passes.
func inspect(describe func(io.Writer, *unit.Reading), passes ...*analysis.Analyzer) func(*Env, []string) (int, error) {
	return func(env *Env, args []string) (int, error) {
		o := &options{}
		if err := o.parse(env, args, o.projectFlags); err != nil {
			return 0, err
		}
		s, err := newSession(env, o)
		if err != nil {
			return 0, err
		}
		plan, err := s.plan()
		if err != nil {
			return 0, err
		}
		var text bytes.Buffer
		d := driver.New([]*analysis.Analyzer{{
			Name:     "inspect",
			Requires: append([]*analysis.Analyzer{unit.Analyzer}, passes...),
			Run:      unit.EachIn(func(u *unit.Reading) { describe(&text, u) }, front.C, front.CXX, front.Fortran),
		}})
		results := problemResults(plan)
		for _, request := range plan.Units {
			results = append(results, d.Check(context.Background(), request))
			shown := strings.ReplaceAll(text.String(), s.project.Dir+string(os.PathSeparator), "")
			if _, err := io.WriteString(env.Stdout, output.PlainLines(shown)); err != nil {
				return 0, err
			}
			text.Reset()
		}
		if len(s.sayFailures(results)) > 0 {
			return statusFailed, nil
		}
		return statusClean, nil
	}
}
