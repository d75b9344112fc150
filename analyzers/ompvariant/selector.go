package ompvariant

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// dropped are those who object to a faulty part of a selector. Clang drops it with a warning.
const dropped = dialect.All &^ dialect.Clang

// selects reports whether the context selector in c has the selector in the set.
func selects(c *front.Clause, set, selector string) bool {
	return slices.ContainsFunc(c.Modifiers, func(m *front.Modifier) bool {
		return m.Name == set && slices.ContainsFunc(m.Parts, func(part *front.Modifier) bool { return part.Name == selector })
	})
}

func selector(u *unit.Reading, d *front.Directive, c *front.Clause) {
	once(u, c.Modifiers)
	for _, set := range c.Modifiers {
		if set.Name != "construct" {
			once(u, set.Parts)
		}
		for _, trait := range set.Parts {
			score(u, set, trait)
			if trait.Name != "simd" {
				once(u, trait.Parts)
			}
			switch {
			case trait.Name == "kind":
				deviceKinds(u, trait)
			case trait.Args == nil:
			case trait.Name == "device_num":
				clauses.Demand(u, trait.Args[0], grammar.NeedInteger, "the argument of 'device_num'")
			case d.Name == "begin declare variant" || clauses.Before(u, 51) && u.Options.Compiler != front.Flang && (c.Name == "match" || !dialect.IsClang(&u.Options)):
				clauses.Demand(u, trait.Args[0], grammar.NeedCondition|grammar.NeedConstant, "the argument of 'condition'")
			default:
				clauses.Demand(u, trait.Args[0], grammar.NeedCondition, "the argument of 'condition'")
				if c.Name == "match" && u.Eval(trait.Args[0]).Constant == front.No {
					dialect.Reportf(u, dialect.Clang, trait.Args[0].Pos(), "Clang needs a constant condition in 'declare variant'")
				}
			}
		}
	}
}

// once reports the parts that repeat an earlier one.
func once(u *unit.Reading, parts []*front.Modifier) {
	first := map[string]front.Pos{}
	for _, part := range parts {
		if at, repeated := first[part.Name]; repeated {
			dialect.Reportf(u, dropped, part.First, "the context selector has the %s '%s' twice", part.Role, part.Name).
				Notef(at, "the earlier one is here")
		} else {
			first[part.Name] = part.First
		}
	}
}

func score(u *unit.Reading, set, trait *front.Modifier) {
	if len(trait.Parts) == 0 || trait.Parts[0].Role != "" {
		return
	}
	score := trait.Parts[0]
	value := u.Eval(score.Args[0])
	switch t := score.Args[0].Type(); {
	case set.Name != "implementation" && set.Name != "user":
		dialect.Reportf(u, dropped, score.First, "the selectors of the set '%s' take no score", set.Name)
	case t.Known() && (t.IsFloat() || value.Constant == front.No || value.Known && value.Int < 0):
		dialect.Reportf(u, dropped, score.Args[0].Pos(), "a score must be a constant integer that is not negative")
	}
}

func deviceKinds(u *unit.Reading, kind *front.Modifier) {
	for _, property := range kind.Parts {
		switch {
		case property.Role != front.RoleProperty:
		case property.Name == "any" && len(kind.Parts) > 1:
			dialect.Reportf(u, dropped, property.First, "'any' cannot go with another kind of device")
		case !slices.Contains([]string{"any", "host", "nohost", "cpu", "gpu", "fpga"}, property.Name):
			u.Warnf(property.First, "'%s' is no kind of device, so this selector never matches; the kinds are host, nohost, cpu, gpu, fpga and any", property.Name)
		}
	}
}
