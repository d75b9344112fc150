package driver

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// Fact is a package fact that an analyzer exported for a unit.
type Fact struct {
	Analyzer string
	Index    int    // in the analyzer's FactTypes
	Data     []byte // the value as gob, once the result is detached

	value analysis.Fact
}

// Detach encodes the result's facts, so that they can be stored and no longer
// keep the unit's text in memory.
func (r *Result) Detach() {
	for i := range r.Facts {
		fact := &r.Facts[i]
		if fact.value == nil {
			continue
		}
		var data bytes.Buffer
		if err := gob.NewEncoder(&data).Encode(fact.value); err != nil {
			r.fail(fmt.Errorf("%s: cannot encode its fact: %w", fact.Analyzer, err))
		}
		fact.value, fact.Data = nil, data.Bytes()
	}
}

// get returns the value of a fact of the analyzer a.
func (f *Fact) get(a *analysis.Analyzer) (analysis.Fact, error) {
	if f.value != nil {
		return f.value, nil
	}
	if f.Index < 0 || f.Index >= len(a.FactTypes) {
		return nil, fmt.Errorf("%s has no fact number %d", a.Name, f.Index)
	}
	value := reflect.New(reflect.TypeOf(a.FactTypes[f.Index]).Elem()).Interface().(analysis.Fact)
	return value, gob.NewDecoder(bytes.NewReader(f.Data)).Decode(value)
}

// factStore holds the facts that one package can see.
type factStore struct {
	packages []*types.Package
	results  []*Result // parallel to packages; the last is the package itself
}

func newFactStore(own *types.Package, result *Result, linked []*Result) *factStore {
	s := &factStore{results: append(slices.Clip(linked), result)}
	for _, unit := range linked {
		s.packages = append(s.packages, types.NewPackage(unit.Path, "unit"))
	}
	own.SetImports(slices.Clone(s.packages))
	s.packages = append(s.packages, own)
	return s
}

// serve gives a pass access to the facts of its analyzer.
func (s *factStore) serve(pass *analysis.Pass) {
	a := pass.Analyzer
	pass.AllPackageFacts = func() []analysis.PackageFact {
		var all []analysis.PackageFact
		for i := range s.packages {
			for _, fact := range s.of(i, a) {
				all = append(all, analysis.PackageFact{Package: s.packages[i], Fact: fact})
			}
		}
		return all
	}
	pass.ImportPackageFact = func(pkg *types.Package, into analysis.Fact) bool {
		if i := slices.Index(s.packages, pkg); i >= 0 {
			for _, fact := range s.of(i, a) {
				if reflect.TypeOf(fact) == reflect.TypeOf(into) {
					reflect.ValueOf(into).Elem().Set(reflect.ValueOf(fact).Elem())
					return true
				}
			}
		}
		return false
	}
	pass.ExportPackageFact = func(value analysis.Fact) {
		index := slices.IndexFunc(a.FactTypes, func(t analysis.Fact) bool { return reflect.TypeOf(t) == reflect.TypeOf(value) })
		if index < 0 {
			panic(fmt.Sprintf("%T is not among the FactTypes of %s", value, a.Name))
		}
		own := s.results[len(s.results)-1]
		own.Facts = slices.DeleteFunc(own.Facts, func(f Fact) bool { return f.Analyzer == a.Name && f.Index == index })
		own.Facts = append(own.Facts, Fact{Analyzer: a.Name, Index: index, value: value})
	}
}

// of returns the facts that an analyzer exported for the i'th package.
func (s *factStore) of(i int, a *analysis.Analyzer) []analysis.Fact {
	var values []analysis.Fact
	for _, fact := range s.results[i].Facts {
		if fact.Analyzer != a.Name {
			continue
		}
		if value, err := fact.get(a); err != nil {
			s.results[len(s.results)-1].fail(fmt.Errorf("the facts of %s are damaged: %w", s.results[i].Path, err))
		} else {
			values = append(values, value)
		}
	}
	return values
}
