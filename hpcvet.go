// Package hpcvet lets another module build a tool from hpcvet's checks and its own.
//
//	func main() { hpcvet.Main(append(hpcvet.Checks(), myCheck)...) }
//
// The same analyzers work with the stock multichecker, which runs them on the
// C, C++, CUDA and HIP files of Go packages.
package hpcvet

//go:generate go run ./internal/gen/registry

import (
	"golang.org/x/tools/go/analysis"
)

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
