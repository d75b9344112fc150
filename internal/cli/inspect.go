package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/checkdoc"
	"github.com/hpcvet/hpcvet/internal/config"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/output"
	"github.com/hpcvet/hpcvet/internal/project"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func runList(env *Env, args []string) (int, error) {
	if len(args) > 0 {
		return 0, errors.New("list takes no arguments")
	}
	width := 0
	for _, check := range env.Checks {
		width = max(width, len(check.Name))
	}
	for _, check := range env.Checks {
		fmt.Fprintf(env.Stdout, "%-*s  %s\n", width, check.Name, checkdoc.Summary(check.Doc))
	}
	return statusClean, nil
}

func runExplain(env *Env, args []string) (int, error) {
	if len(args) != 1 {
		return 0, errors.New("explain takes the name of one check; hpcvet list names them")
	}
	for _, check := range env.Checks {
		if check.Name == args[0] {
			fmt.Fprintf(env.Stdout, "%s: %s\n", check.Name, strings.TrimSpace(check.Doc))
			return statusClean, nil
		}
	}
	return 0, fmt.Errorf("no check is named %q%s", args[0], config.Hint(args[0], project.Names(env.Checks)))
}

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
			Run:      unit.Each(func(u *unit.Reading) { describe(&text, u) }),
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
