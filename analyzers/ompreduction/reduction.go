package ompreduction

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/rules/listitem"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

type checker struct {
	*unit.Reading
	table    *sharing.Table
	declared map[string][]*front.Directive // the declare reduction directives, by identifier
}

func checkReductions(u *unit.Reading) {
	k := checker{u, sharing.Of(u), map[string][]*front.Directive{}}
	for d := range clauses.Directives(u, front.OpenMP) {
		if d.Name == "declare reduction" && d.Arg != nil {
			k.declare(d)
		}
	}
	for d := range clauses.Directives(u, front.OpenMP) {
		r := regions.Of(u).Region(d)
		for c, item := range items.Items(d, "reduction", "in_reduction", "task_reduction") {
			v := front.VarOf(items.Array(item))
			if v == nil || items.Operator(c) == "" || !k.checkType(d, c, v, item) || r == nil {
				continue
			}
			k.checkReference(r, v, item)
			if c.Name == "in_reduction" {
				k.checkSameOperator(r, c, v, item)
			}
		}
		if r != nil && d.Has("task", "taskloop") {
			k.checkTask(r)
		}
	}
}

func (k checker) checkType(d *front.Directive, c *front.Clause, v *front.Var, item front.Expr) bool {
	t := item.Type().Element()
	switch {
	case !t.Known():
		return true
	case listitem.IsIncomplete(k.Unit, item.Type()):
		k.Errorf(item.Pos(), "'%s' cannot be reduced, because its type '%s' is incomplete", v.Name, item.Type()).Notef(v.Pos, "it is declared here")
	case t.IsConst():
		dialect.Reportf(k.Reading, listitem.AgainstWriting(item), item.Pos(), "'%s' is const, so it cannot take the result of a reduction", k.Spelled(item)).Notef(v.Pos, "it is declared here")
	case v.BitField && (c.Name != "reduction" || d.Has("taskloop")):
		dialect.Reportf(k.Reading, dialect.Clang, item.Pos(), "a reduction over tasks needs an address, which the bit-field '%s' does not have", v.Name)
	default:
		if declared := k.lookup(items.Operator(c), t, item.Pos()); declared != nil {
			return declared.Clause("initializer") != nil || declared.Malformed() || k.checkDefaultCopy(d, item, t.Unqualified())
		}
		return k.checkBuiltIn(d, c, item, t.Unqualified())
	}
	return false
}

// checkReference reports a reference whose initialiser names a variable that
// has been made private, where Clang doubts that all threads mean one object.
func (k checker) checkReference(r *regions.Region, v *front.Var, item front.Expr) {
	if !v.Type.IsReference() || v.Kind != front.Local || front.VarOf(item) == nil || !dialect.IsClang(&k.Options) {
		return
	}
	reported := false
	front.Inspect(v.Init, func(n front.Node) bool {
		name, ok := n.(*front.Ident)
		if !ok || reported || front.VarOf(name) == nil {
			return !reported
		}
		for s := range k.table.Outward(r, front.VarOf(name)) {
			byConstruct := s.Region != nil && s.Leaf != "target" && (s.Region != r || s.Reason != sharing.Implicit) && (s.Item == nil || s.Item.Pos() < item.Pos())
			if s.Attribute == sharing.Threadprivate || s.Attribute.Copies() && byConstruct {
				reported = true
				k.Errorf(item.Pos(), "the reference '%s' may not mean the same object in all threads, because '%s' is %s", v.Name, name.Name, s.Attribute).
					Notef(name.Pos(), "it is bound here")
				break
			}
		}
		return true
	})
}

// checkSameOperator compares in_reduction with the reduction that it takes part in.
func (k checker) checkSameOperator(r *regions.Region, c *front.Clause, v *front.Var, item front.Expr) {
	for around := range r.Parent.Outward() {
		for outer, other := range items.Items(around.Directive, "task_reduction", "reduction") {
			forTasks := outer.Name == "task_reduction" || outer.Modifier("task") != nil || around.Directive.Has("taskloop")
			if !forTasks || front.VarOf(items.Array(other)) != v {
				continue
			}
			if mine, theirs := items.Operator(c), items.Operator(outer); theirs != "" && combiner(mine) != combiner(theirs) {
				dialect.Reportf(k.Reading, dialect.Spec|dialect.Clang, item.Pos(), "'%s' is reduced with %s here, but takes part in a reduction with %s", v.Name, mine, theirs).
					Notef(other.Pos(), "that reduction is here")
			}
			return
		}
	}
}

// checkTask reports a task that uses a thread's copy of a reduced variable,
// which may be combined and gone before the task runs.
func (k checker) checkTask(r *regions.Region) {
	if r.Parent == nil || r.Parent.Directive.Clause("reduction") == nil || !r.Parent.Directive.Has("parallel", "for", "sections", "teams") {
		return
	}
	who := dialect.Clang | dialect.If(!r.Directive.Has("parallel"), dialect.Spec)
	report := func(at front.Pos, v *front.Var) {
		around := k.table.In(r.Parent, v)
		if around.Attribute == sharing.Reduction && around.Region == r.Parent && front.VarOf(around.Item) == v {
			dialect.Reportf(k.Reading, who, at, "a task uses '%s', which the construct around it reduces; only in_reduction lets a task take part", v.Name).
				Notef(around.Item.Pos(), "the reduction is here")
		}
	}
	for _, item := range items.Items(r.Directive, "firstprivate") {
		if v := front.VarOf(item); v != nil {
			report(item.Pos(), v)
		}
	}
	for _, use := range k.table.Uses(r) {
		if s := k.table.In(r, use.Var); s.Reason == sharing.Implicit && s.Region == r && !r.Directive.Has("parallel") && !r.Directive.Malformed() {
			report(use.Pos, use.Var)
		}
	}
}
