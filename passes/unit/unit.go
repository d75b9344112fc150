// Package unit provides the parsed translation units of a package, and the
// one way to report a finding in them.
package unit

import (
	"iter"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
)

// Analyzer reads the C, C++, CUDA and HIP source of a package.
var Analyzer = &analysis.Analyzer{
	Name:       "unit",
	Doc:        "read C, C++, CUDA and HIP source",
	Run:        func(*analysis.Pass) (any, error) { return []*front.Unit(nil), nil },
	ResultType: reflect.TypeFor[[]*front.Unit](),
}

// Reading is one reading of a unit, as one analyzer sees it.
type Reading struct {
	*front.Unit
	Pass *analysis.Pass
}

// All yields each reading of the package. The analyzer has the reading to
// itself during one step of the loop, and its findings are reported at the end
// of that step. The analyzer must require Analyzer.
func All(pass *analysis.Pass) iter.Seq[*Reading] {
	return func(yield func(*Reading) bool) {
		for _, u := range pass.ResultOf[Analyzer].([]*front.Unit) {
			if !yield(&Reading{Unit: u, Pass: pass}) {
				return
			}
		}
	}
}

// Each returns the Run function of a check that calls check on every reading.
func Each(check func(*Reading)) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		for u := range All(pass) {
			check(u)
		}
		return nil, nil
	}
}

// Results is the result of a pass that works out a T for each reading.
type Results[T any] map[*front.Unit]T

// Provide returns the Run function of a pass whose ResultType is Results[T].
func Provide[T any](compute func(*Reading) T) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		results := Results[T]{}
		for u := range All(pass) {
			results[u.Unit] = compute(u)
		}
		return results, nil
	}
}

// ResultOf returns what a required pass made with Provide has for u.
func ResultOf[T any](u *Reading, pass *analysis.Analyzer) T {
	return u.Pass.ResultOf[pass].(Results[T])[u.Unit]
}
