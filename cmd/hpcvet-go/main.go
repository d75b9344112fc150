// Hpcvet-go runs hpcvet's checks on Go packages: on their cgo preambles, and on
// the C, C++, CUDA and HIP files in their folders.
//
//	hpcvet-go ./...
//	go vet -vettool="$(command -v hpcvet-go)" ./...
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/hpcvet/hpcvet"
)

func main() {
	hpcvet.TrackSources()
	multichecker.Main(hpcvet.DespiteGoErrors(hpcvet.Checks())...)
}
