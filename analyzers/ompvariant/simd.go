package ompvariant

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func declareSimd(u *unit.Reading, d *front.Directive, f *front.Func) {
	varying, aligned := listed{}, listed{}
	this := &front.Var{Entity: front.Entity{Name: "this"}}
	for c := range clauses.Taken(d, "uniform", "linear", "aligned") {
		for _, item := range c.Items {
			v := parameter(u, f, c, item)
			_, isThis := front.Unparen(item).(*front.This)
			switch {
			case isThis && c.Name == "aligned":
				aligned.add(u, this, c, item)
			case isThis:
				varying.add(u, this, c, item)
			case v == nil:
			case c.Name == "aligned":
				aligned.add(u, v, c, item)
				if t := v.Type.NonReference(); t.Known() && t.Kind != front.Pointer && t.Kind != front.Array {
					u.Errorf(item.Pos(), "'aligned' takes pointers and arrays, but '%s' has type '%s'", v.Name, t)
				}
			case c.Name == "linear":
				varying.add(u, v, c, item)
				linearParameter(u, c, v, item)
			default:
				varying.add(u, v, c, item)
			}
		}
	}
	for c := range clauses.Taken(d, "linear") {
		if step := c.Modifier("step"); step != nil && !c.Malformed {
			linearStep(u, step.Args[0], varying)
		}
	}
}

func linearParameter(u *unit.Reading, c *front.Clause, v *front.Var, item front.Expr) {
	kind, t := c.Modifier("ref", "uval"), v.Type.NonReference()
	switch {
	case !t.Known():
	case kind != nil && !v.Type.IsReference() && u.Options.Language == front.CXX:
		u.Errorf(item.Pos(), "'%s' in 'linear' takes references, but '%s' has type '%s'", kind.Name, v.Name, t)
	case c.Modifier("ref") == nil && !t.IsInteger() && t.Kind != front.Pointer:
		u.Errorf(item.Pos(), "'linear' takes integers and pointers, but '%s' has type '%s'", v.Name, t)
	}
}

func linearStep(u *unit.Reading, step front.Expr, varying listed) {
	if v := front.VarOf(step); v != nil && v.Kind == front.Param {
		if c := varying[v]; c == nil || c.Name != "uniform" {
			u.Errorf(step.Pos(), "the step '%s' is a parameter, so it must be listed in 'uniform'", v.Name)
		}
	} else if step.Type().IsInteger() && u.Eval(step).Constant == front.No && !u.Eval(step).Known {
		u.Errorf(step.Pos(), "the step of 'linear' on 'declare simd' must be a constant or a uniform parameter")
	}
}
