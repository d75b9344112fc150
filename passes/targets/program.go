package targets

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
)

// Program is the symbols of all linked units.
type Program struct {
	whole      bool       // no unit of the program is missing
	units      []UnitFact // sorted by path
	symbols    map[string][]Symbol
	mains      int // the number of units that define main
	incomplete bool
}

// Keys returns the keys of all symbols, sorted.
func (p *Program) Keys() []string { return slices.Sorted(maps.Keys(p.symbols)) }

// Symbols returns what each unit says about a key, in the order of their paths.
func (p *Program) Symbols(key string) []Symbol { return p.symbols[key] }

// Unit returns the unit with the path, or nil.
func (p *Program) Unit(path string) *UnitFact {
	i, found := slices.BinarySearchFunc(p.units, path, func(u UnitFact, path string) int { return strings.Compare(u.Path, path) })
	if !found {
		return nil
	}
	return &p.units[i]
}

// Definition returns the one definition in another unit that a declaration can
// mean. A tree often holds many programs that reuse names, so there is none if
// several units define the name, or if both units have a main function. Unless
// the program is whole, the units must also be near each other in a tree
// of several programs.
func (p *Program) Definition(declared Symbol) (definition Symbol, ok bool) {
	for _, symbol := range p.symbols[declared.Key] {
		if symbol.Defined && ok {
			return Symbol{}, false
		} else if symbol.Defined {
			definition, ok = symbol, true
		}
	}
	if !ok || definition.Unit == declared.Unit {
		return Symbol{}, false
	}
	user, owner := p.Unit(declared.Unit), p.Unit(definition.Unit)
	if user.HasMain && owner.HasMain || user.Incomplete && !p.whole {
		return Symbol{}, false
	}
	return definition, p.whole || p.mains <= 1 || within(user.Path, owner.Path) || within(owner.Path, user.Path) || within(owner.Path, declared.At.Path)
}

// within reports whether path is in the folder of other, or below it.
func within(path, other string) bool {
	return strings.HasPrefix(path, filepath.Dir(other)+string(filepath.Separator))
}

// SurelyUndefined reports whether the program is whole, was fully understood, and has no definition of a key.
func (p *Program) SurelyUndefined(key string) bool {
	return p.whole && !p.incomplete && !slices.ContainsFunc(p.symbols[key], func(s Symbol) bool { return s.Defined })
}

func link(pass *analysis.Pass, whole bool) *Program {
	program := &Program{whole: whole, symbols: map[string][]Symbol{}}
	for _, exported := range pass.AllPackageFacts() {
		if fact, ok := exported.Fact.(*packageFact); ok {
			program.units = append(program.units, fact.Units...)
		}
	}
	slices.SortStableFunc(program.units, func(a, b UnitFact) int { return strings.Compare(a.Path, b.Path) })
	if !slices.ContainsFunc(program.units, func(u UnitFact) bool { return u.GPU != front.NoModel }) {
		return program
	}
	for _, u := range program.units {
		program.incomplete = program.incomplete || u.Incomplete
		if u.HasMain {
			program.mains++
		}
		for _, symbol := range u.Symbols {
			symbol.Unit = u.Path // whatever a stored file says
			program.symbols[symbol.Key] = append(program.symbols[symbol.Key], symbol)
		}
	}
	return program
}
