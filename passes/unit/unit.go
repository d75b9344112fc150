// Package unit provides the parsed translation units of a package, and the
// one way to report a finding in them.
package unit

import (
	"iter"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/gopkg"
	"github.com/hpcvet/hpcvet/internal/driver/host"
)

// Analyzer reads the C, C++, CUDA, HIP and Fortran source of a package. Its result is
// opaque: use All, Each or Provide.
//
// In a Go package it reads the cgo preambles and the files of the package's
// folder. hpcvet's own driver does not run it, but supplies its result.
var Analyzer = &analysis.Analyzer{
	Name:             "unit",
	Doc:              "read C, C++, CUDA, HIP and Fortran source",
	Run:              func(pass *analysis.Pass) (any, error) { return gopkg.Load(pass) },
	RunDespiteErrors: true,
	ResultType:       reflect.TypeFor[*host.Package](),
}

func hostOf(pass *analysis.Pass) *host.Package {
	pkg, ok := pass.ResultOf[Analyzer].(*host.Package)
	if !ok {
		panic("analyzer " + pass.Analyzer.Name + " does not require unit.Analyzer")
	}
	return pkg
}

// Reading is one reading of a unit, as one analyzer sees it.
type Reading struct {
	*front.Unit
	Pass *analysis.Pass

	pending []*Finding
}

// All yields each C and C++ reading of the package. The analyzer has the reading
// to itself during one step of the loop, and its findings are reported at the
// end of that step. The analyzer must require Analyzer.
func All(pass *analysis.Pass) iter.Seq[*Reading] { return In(pass, front.C, front.CXX) }

// In is All for the readings in the languages. An analyzer sees Fortran only if it asks for it.
func In(pass *analysis.Pass, languages ...front.Language) iter.Seq[*Reading] {
	return func(yield func(*Reading) bool) {
		pkg := hostOf(pass)
		step := func(i int) bool {
			if pkg.Locks != nil {
				pkg.Locks[i].Lock()
				defer pkg.Locks[i].Unlock()
			}
			u := &Reading{Unit: pkg.Readings[i], Pass: pass}
			more := yield(u)
			u.flush(pkg)
			return more
		}
		for i := range pkg.Readings {
			if slices.Contains(languages, pkg.Readings[i].Options.Language) && !step(i) {
				return
			}
		}
	}
}

// Each returns the Run function of a check that calls check on every C and C++ reading.
func Each(check func(*Reading)) func(*analysis.Pass) (any, error) {
	return EachIn(check, front.C, front.CXX)
}

// EachOfAll is Each for Fortran too.
func EachOfAll(check func(*Reading)) func(*analysis.Pass) (any, error) {
	return EachIn(check, front.C, front.CXX, front.Fortran)
}

// EachIn is Each for the readings in the languages.
func EachIn(check func(*Reading), languages ...front.Language) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		for u := range In(pass, languages...) {
			check(u)
		}
		return nil, nil
	}
}

// PerLanguage returns the Run function of a check that has one function for C and C++, and one for Fortran.
func PerLanguage(c, fortran func(*Reading)) func(*analysis.Pass) (any, error) {
	return AlsoFortran(Each(c), fortran)
}

// AlsoFortran returns a Run function that calls check on every Fortran reading, and then run.
func AlsoFortran(run func(*analysis.Pass) (any, error), check func(*Reading)) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		for u := range In(pass, front.Fortran) {
			check(u)
		}
		return run(pass)
	}
}

// Results is the result of a pass that works out a T for each reading.
type Results[T any] map[*front.Unit]T

// Provide returns the Run function of a pass whose ResultType is Results[T], for C and C++.
func Provide[T any](compute func(*Reading) T) func(*analysis.Pass) (any, error) {
	return ProvideIn(compute, front.C, front.CXX)
}

// ProvideAll is Provide for Fortran too.
func ProvideAll[T any](compute func(*Reading) T) func(*analysis.Pass) (any, error) {
	return ProvideIn(compute, front.C, front.CXX, front.Fortran)
}

// ProvideIn is Provide for the readings in the languages.
func ProvideIn[T any](compute func(*Reading) T, languages ...front.Language) func(*analysis.Pass) (any, error) {
	return func(pass *analysis.Pass) (any, error) {
		results := Results[T]{}
		for u := range In(pass, languages...) {
			results[u.Unit] = compute(u)
		}
		return results, nil
	}
}

// ResultOf returns what a required pass made with Provide has for u.
func ResultOf[T any](u *Reading, pass *analysis.Analyzer) T {
	return u.Pass.ResultOf[pass].(Results[T])[u.Unit]
}

// Linking reports whether the pass is the link step, or stands in for it: it
// sees the facts of several units, and should answer their open questions.
// Whole is set if those units are a whole program.
//
// The link step has no readings. Under the stock Go drivers every package
// stands in for it, and has readings too.
func Linking(pass *analysis.Pass) (linking, whole bool) {
	pkg := hostOf(pass)
	return pkg.Linking, pkg.Whole
}
