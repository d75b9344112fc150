package cli

import (
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/report/checkdoc"
)

func runList(env *Env, args []string) (int, error) {
	args, err := operands(env, args)
	if err != nil {
		return 0, err
	} else if len(args) > 0 {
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
	args, err := operands(env, args)
	if err != nil {
		return 0, err
	} else if len(args) != 1 {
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

// operands reads the arguments of a command whose only option is -help.
func operands(env *Env, args []string) ([]string, error) {
	var o options
	err := o.parse(env, args, func(*flag.FlagSet) {})
	return o.Paths, err
}
