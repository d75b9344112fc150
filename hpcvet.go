// Package hpcvet lets another module build a tool from hpcvet's checks and its own.
//
//	func main() { hpcvet.Main(append(hpcvet.Checks(), myCheck)...) }
//
// The same analyzers work with the stock multichecker, which runs them on the
// C, C++, CUDA and HIP files of Go packages.
package hpcvet

//go:generate go run ./internal/tools/gen/registry
//go:generate go run ./internal/tools/gen/checkpages
//go:generate go run ./internal/tools/gen/specpages

import (
	"flag"
	"fmt"
	"os"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/cli"
	"github.com/hpcvet/hpcvet/internal/driver/gopkg"
)

// Main is the main function of a tool that has hpcvet's command line, with all
// its formats, suppressions and subcommands, and runs the given checks. It does
// not return. To check several files it starts the tool a second time, with no
// arguments, so that a crash on one file does not lose the others.
func Main(checks ...*analysis.Analyzer) {
	cli.TuneGC()
	program, _ := os.Executable()
	env := &cli.Env{Checks: checks, Program: program, Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	os.Exit(cli.Run(env, os.Args[1:]))
}

// TrackSources makes go vet run the tool anew after an edit to any C, C++, CUDA
// or HIP file of the module. Call it before the multichecker's Main.
func TrackSources() {
	flag.BoolFunc("V", "print version and exit", func(string) error {
		id, err := gopkg.BuildID()
		if err == nil {
			fmt.Printf("hpcvet version devel buildID=%s\n", id)
			os.Exit(0)
		}
		return err
	})
}

// DespiteGoErrors marks the checks and the passes that they require to run on
// a Go package that does not compile, and returns the checks. They read no Go
// types, and a cgo package does not compile where its GPU toolkit is missing.
func DespiteGoErrors(checks []*analysis.Analyzer) []*analysis.Analyzer {
	for _, check := range checks {
		check.RunDespiteErrors = true
		DespiteGoErrors(check.Requires)
	}
	return checks
}
