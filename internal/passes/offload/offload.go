// Package offload exports what each unit compiles for an OpenMP or OpenACC
// device and what it expects other units to, and merges that when linking.
package offload

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer exports a *Fact. Its result is a *Program, which is nil unless the
// pass is the link step or stands in for it.
var Analyzer = &analysis.Analyzer{
	Name:       "offload",
	Doc:        "find what each unit compiles for an OpenMP or OpenACC device",
	Requires:   []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, sharing.Analyzer, calls.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Program](),
	FactTypes:  []analysis.Fact{new(Fact)},
}

// Fact describes the readings of a package.
type Fact struct{ Readings []Reading }

// AFact marks Fact as a fact.
func (*Fact) AFact() {}

func (f *Fact) String() string { return fmt.Sprintf("device code of %d readings", len(f.Readings)) }

// Reading describes one reading of a unit.
type Reading struct {
	Path    string
	Model   front.Model // of its directives, if it has any
	HasMain bool
	// Unsure is set if it may compile more for the device than Defined says.
	Unsure bool
	// Defined lists its definitions with external linkage, and Needed what its
	// device code uses without defining it. Both are sorted by Key.
	Defined, Needed []Symbol
	// Called lists the keys of the functions that it calls and does not define.
	// It is filled in only if the reading has a device construct.
	Called []string

	DeviceConstruct front.Position // the first, if any
	Requires        []Requirement
}

// Symbol is a function or variable as one reading sees it.
type Symbol struct {
	Key, Name string
	Variable  bool
	At        front.Position // of the definition, or of the first use on the device
	// OnDevice is set for a definition that is compiled for the device.
	OnDevice bool
	// Directive is the declare target, declare or routine directive, if there is
	// one, and Level the level of parallelism that a routine directive gives.
	Directive front.Position
	Level     string
}

// Requirement is a clause of a requires directive.
type Requirement struct {
	Name string
	At   front.Position
}

// Program is the readings of all linked units, sorted by path.
type Program struct {
	Readings []Reading
	// Mains counts the units that define main.
	Mains   int
	defined map[string][]definition
}

type definition struct {
	in     *Reading
	symbol Symbol
}

func run(pass *analysis.Pass) (any, error) {
	var fact Fact
	for u := range unit.All(pass) {
		fact.Readings = append(fact.Readings, describe(u))
	}
	if len(fact.Readings) > 0 {
		pass.ExportPackageFact(&fact)
	}
	if linking, _ := unit.Linking(pass); !linking {
		return (*Program)(nil), nil
	}
	p := &Program{defined: map[string][]definition{}}
	for _, exported := range pass.AllPackageFacts() {
		if fact, ok := exported.Fact.(*Fact); ok {
			p.Readings = append(p.Readings, fact.Readings...)
		}
	}
	slices.SortStableFunc(p.Readings, func(a, b Reading) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Model, b.Model)) })
	for i, r := range p.Readings {
		if r.HasMain && (i == 0 || p.Readings[i-1].Path != r.Path) {
			p.Mains++
		}
		for _, symbol := range p.Readings[i].Defined {
			p.defined[symbol.Key] = append(p.defined[symbol.Key], definition{&p.Readings[i], symbol})
		}
	}
	return p, nil
}

// Definition returns the one definition of a key that user can be linked with.
// It reports false if there is none, or there are several. Among several
// programs, what stands beside a main function is that program's own.
func (p *Program) Definition(user *Reading, key string) (*Reading, Symbol, bool) {
	var found *definition
	for i, d := range p.defined[key] {
		switch {
		case d.in.Path == user.Path || found != nil && found.in.Path != d.in.Path:
			return nil, Symbol{}, false
		case found == nil || d.in.Model == user.Model:
			found = &p.defined[key][i]
		}
	}
	if found == nil || found.in.HasMain && p.Mains > 1 {
		return nil, Symbol{}, false
	}
	return found.in, found.symbol, true
}
