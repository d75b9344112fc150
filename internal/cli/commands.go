package cli

import (
	"github.com/hpcvet/hpcvet/internal/cli/dump"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/rules/scopes"
	"github.com/hpcvet/hpcvet/passes/targets"
)

// command is a subcommand. It is one only as the first argument.
type command struct {
	name, usage, summary string
	run                  func(env *Env, args []string) (status int, err error)
}

// commands lists the subcommands. One that prints something about each reading
// of its files is made with inspect.
func commands() []command {
	return []command{
		{"list", "", "name the checks", runList},
		{"explain", "CHECK", "print a check's documentation", runExplain},
		{"targets", "FILE", "show where each CUDA or HIP function runs", inspect(printTargets, targets.Analyzer)},
		{"scopes", "FILE", "print what each region does with each variable", inspect(scopes.Print, scopes.Requires...)},
		{"dump", "FILE", "print what the directives imply, and what the functions do", inspect(dump.Print, buildir.Analyzer)},
		{"link", "RESULTS...", "report on the files that -save wrote", runLink},
		{"lsp", "", "serve an editor through the Language Server Protocol", runLSP},
	}
}
