package ompsharing

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// checkContext holds the clauses of r to what their variables are around it.
func (k checker) checkContext(r *regions.Region) {
	for c, item := range items.Items(r.Directive, "copyprivate", "firstprivate", "lastprivate", "reduction") {
		v := front.VarOf(items.Array(item))
		switch {
		case v == nil || v.ThreadLocal || k.table.Threadprivate(v) != nil:
		case c.Name == "copyprivate":
			k.checkPrivateAround(r, v, item)
		default:
			k.checkSharedAround(r, v, listing{c, item})
		}
	}
}

func (k checker) checkPrivateAround(r *regions.Region, v *front.Var, item front.Expr) {
	around := k.table.In(r.Parent, v)
	if around.Attribute != sharing.Shared || k.Incomplete && !v.Automatic() || around.Leaf == "task" {
		return
	}
	k.Errorf(item.Pos(), "copyprivate hands '%s' to the other threads' copies, but it is shared and they have none", v.Name).
		Notef(origin(around, v), "it is shared here: %s", around.Why)
}

// origin returns the place that gave v its attribute.
func origin(s sharing.Sharing, v *front.Var) front.Pos {
	switch {
	case s.Item != nil:
		return s.Item.Pos()
	case s.Clause != nil:
		return s.Clause.Pos()
	case s.Region != nil && !s.Local:
		return s.Region.Directive.Pos()
	}
	return v.Pos
}

// checkSharedAround checks a clause by which all the threads or teams of a
// worksharing construct read or write one original variable.
func (k checker) checkSharedAround(r *regions.Region, v *front.Var, l listing) {
	who := k.needsShared(r.Directive, v, l)
	if who == dialect.Nobody {
		return
	}
	// Clang looks past what a target construct does to the variable, and gives up at a task.
	var objectors dialect.Objectors
	var cause sharing.Sharing
	for around := range k.table.Outward(r.Parent, v) {
		overlooked := around.Attribute == sharing.Mapped || around.Region != nil && around.Reason == sharing.Implicit && around.Clause == nil && around.Attribute.Copies()
		var these dialect.Objectors
		switch {
		case overlooked:
			these = dialect.If(around.Attribute.Copies(), who&^dialect.Clang)
		case around.Attribute.Copies():
			// Each thread's reference may be to the same object.
			these = who &^ dialect.If(v.Type.IsReference() && around.Reason != sharing.Explicit, dialect.Spec)
		case around.Region == nil && v.Type.IsReference() && v.Automatic():
			these = who & dialect.Clang
		}
		if objectors == dialect.Nobody {
			cause = around
		}
		if objectors |= these; !overlooked {
			break
		}
		if around.Attribute == sharing.Mapped {
			who &= dialect.Clang
		} else if around.Region.Directive.Has("task", "taskloop") {
			who &^= dialect.Clang
		}
	}
	dialect.Reportf(k.Reading, objectors, l.item.Pos(), "%s on '%s' needs a '%s' that is shared around the construct, but each thread has its own", l.clause.Name, r.Directive.Name, v.Name).
		Notef(origin(cause, v), "it is not shared: %s", cause.Why)
}

func (k checker) needsShared(d *front.Directive, v *front.Var, l listing) dialect.Objectors {
	first := d.Leaves[0]
	loop := first == "for" || first == "sections"
	const others = dialect.Spec | dialect.GCC
	switch l.clause.Name {
	case "firstprivate":
		clang := loop || first == "single" || first == "distribute" && !d.Has("parallel")
		return dialect.If(clang, dialect.Clang) | dialect.If(clang || first == "distribute" || first == "scope", others)
	case "lastprivate":
		return dialect.If(loop, dialect.All) | dialect.If(first == "distribute", others)
	}
	switch {
	case !loop && first != "scope" && first != "loop", !l.whole() && v.Type.NonReference().Kind != front.Array:
		return dialect.Nobody
	case first == "loop" && d.Clause("bind") != nil && d.Clause("bind").Keyword == "thread":
		return dialect.Nobody
	case k.version >= 60, first == "loop":
		return dialect.GCC // OpenMP 6.0 reduces private variables too
	}
	return others | dialect.If(loop && l.whole(), dialect.Clang)
}
