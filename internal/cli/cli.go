// Package cli is hpcvet's command line.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"golang.org/x/term"
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/report/output"
)

// The exit statuses.
const (
	statusClean    = 0
	statusFindings = 1
	statusFailed   = 2
)

// Env is what a command runs with.
type Env struct {
	Checks []*analysis.Analyzer // all that the tool has
	// Program is the path of the running tool, which starts itself as a worker. If
	// it is empty, all units are checked in this process.
	Program        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run runs the tool with the arguments that follow its name, and returns its exit status.
func Run(env *Env, args []string) int {
	run := runCheck
	if len(args) == 0 && os.Getenv(workerVariable) != "" {
		run = runWorker
	} else if len(args) > 0 {
		if i := slices.IndexFunc(commands(), func(c command) bool { return c.name == args[0] }); i >= 0 {
			run, args = commands()[i].run, args[1:]
		}
	}
	if err := analysis.Validate(env.Checks); err != nil {
		env.sayf("%v", err)
		return statusFailed
	}
	status, err := run(env, args)
	if errors.Is(err, flag.ErrHelp) {
		return statusClean
	} else if err != nil {
		env.sayf("%v", err)
		return statusFailed
	}
	return status
}

// sayf writes a message for the user to stderr.
func (env *Env) sayf(format string, args ...any) {
	first, rest, more := strings.Cut(fmt.Sprintf(format, args...), "\n")
	fmt.Fprintf(env.Stderr, "hpcvet: %s\n", output.Plain(first))
	if more {
		for line := range strings.SplitSeq(rest, "\n") {
			fmt.Fprintf(env.Stderr, "hpcvet:   %s\n", output.Plain(strings.TrimSpace(line)))
		}
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// release is set by the linker in release archives.
var release string

// version names the build: its release, or else what the go command recorded.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" && info.Main.Version != "" {
		return info.Main.Version
	}
	if release == "" {
		return "(devel)"
	}
	return release
}

// namer returns the function that turns an absolute path into the one to show:
// relative if it is below the working folder, or if the user gave it so.
func namer(dir string, given []string) func(string) string {
	up := ""
	for _, path := range given {
		steps := ""
		for path = filepath.Clean(path); path == ".." || strings.HasPrefix(path, ".."+string(filepath.Separator)); path = path[min(3, len(path)):] {
			steps += ".." + string(filepath.Separator)
		}
		up = max(up, steps)
	}
	top := filepath.Join(dir, up)
	return func(path string) string {
		if below, err := filepath.Rel(top, path); err == nil && filepath.IsLocal(below) {
			if name, err := filepath.Rel(dir, path); err == nil {
				return name
			}
		}
		return path
	}
}

// count returns a number with its noun, such as "1 file" or "2 files".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
