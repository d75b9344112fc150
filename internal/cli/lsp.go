package cli

import (
	"errors"
	"flag"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/lsp"
)

// runLSP serves an editor on standard input and output.
func runLSP(env *Env, args []string) (int, error) {
	o := &options{}
	err := o.parse(env, args, func(f *flag.FlagSet) {
		o.projectFlags(f)
		f.StringVar(&o.Baseline, "baseline", "", "hide the findings that this `FILE` holds")
		f.BoolVar(&o.NoBaseline, "no-baseline", false, "hide nothing, although the configuration names a baseline")
		f.Bool("stdio", true, "has no effect; some editors pass it")
	})
	if err != nil {
		return 0, err
	}
	if len(o.Paths) > 0 {
		return 0, errors.New("lsp takes no paths: the editor names the files")
	}
	// A mistake in the options ends the server at once. One in a file can be mended while it runs.
	given := o.Settings
	given.Config, given.NoConfig, given.NoBaseline = "", true, true
	if _, err := project.Open(given, env.Checks); err != nil {
		return 0, err
	}
	store := cache.Open()
	defer store.Trim()
	err = lsp.Serve(env.Stdin, env.Stdout, lsp.Options{Checks: env.Checks, Settings: o.Settings, Version: version(), Store: store})
	if errors.Is(err, lsp.ErrNoShutdown) {
		return 1, nil // as the protocol asks
	}
	return statusClean, err
}
