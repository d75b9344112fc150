// Housevet-go runs our house rules on Go packages, beside one of Go's own checks.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"
	"golang.org/x/tools/go/analysis/passes/printf"

	"example.com/customvet"

	"github.com/hpcvet/hpcvet"
)

func main() {
	hpcvet.TrackSources()
	multichecker.Main(customvet.NamedDevice, customvet.NearCall, customvet.QuietGlobals, printf.Analyzer)
}
