// Package fixsafety decides whether an edit to a directive keeps the program's
// meaning: for every other name of a variable, for every instance of a template,
// and for every configuration that the text shows.
//
// It works on the tree alone and trusts no engine. Whatever it cannot prove
// leaves a fix to the user.
package fixsafety

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Private reports whether private(v) can be added to d.
func Private(u *front.Unit, d *front.Directive, v *front.Var) bool {
	return inEveryInstance(u, d, v, func(c *construct) bool {
		return c.v.Type.IsScalar() && c.v.Automatic() && c.v.Func() == c.fn && !c.isListed() &&
			c.hasOneName() && c.innerDirectivesFollow() && c.carriesNoValue()
	})
}

// Reduction reports whether reduction(op:v) can be added to d.
func Reduction(u *front.Unit, d *front.Directive, v *front.Var, op string) bool {
	return compilersTakeReduction(&u.Options, d, op) && inEveryInstance(u, d, v, func(c *construct) bool {
		return c.v.Type.IsArithmetic() && c.hasOneName() && c.innerDirectivesFollow() && c.onlyFolds(op)
	})
}

// Firstprivate reports whether d's private(v) can become firstprivate(v).
func Firstprivate(u *front.Unit, d *front.Directive, v *front.Var) bool {
	return inEveryInstance(u, d, v, func(c *construct) bool {
		element := c.v.Type.NonReference().Element()
		copies := element.IsScalar() || element.Kind == front.Record &&
			(u.Options.Language == front.C || u.Special(element, front.CopyConstructor).Viable == front.Yes)
		return copies && c.mayHaveValueBefore()
	})
}

func compilersTakeReduction(o *front.Options, d *front.Directive, op string) bool {
	if d.Model != front.OpenMP {
		return true
	}
	needed := 0
	switch {
	case d.Has("taskloop"):
		needed = 50
	case op == "min" || op == "max":
		needed = 31
	}
	return needed == 0 || o.Compiler != front.MSVC && (o.OpenMPVersion == 0 || o.OpenMPVersion >= needed)
}

// construct is a directive and a variable, in one instance.
type construct struct {
	u  *front.Unit
	d  *front.Directive
	v  *front.Var
	fn *front.Func // that holds d
	// mentions holds those in fn, in the functions around it if it is a lambda, and in all their lambdas.
	mentions  []mention
	hasLabels bool
}

// mostMentions bounds the work on one fix, since a function may have as many fixes as mentions.
const mostMentions = 500

// memo computes once for each reading what belongs to a key.
func memo[K comparable, V any](u *front.Unit, key K, compute func() V) V {
	type own struct{ key K }
	if _, known := u.Memo[own{key}]; !known {
		value := compute()
		if u.Memo == nil {
			u.Memo = map[any]any{}
		}
		u.Memo[own{key}] = value
	}
	return u.Memo[own{key}].(V)
}

// twinsOf returns d in its template as written, and in each instance.
func twinsOf(u *front.Unit, d *front.Directive) []*front.Directive {
	type byToken map[int][]*front.Directive
	return memo(u, "directives", func() byToken {
		all := byToken{}
		for _, d := range u.Directives {
			all[d.Pos().Token()] = append(all[d.Pos().Token()], d)
		}
		return all
	})[d.Pos().Token()]
}

// inEveryInstance proves something of d in each instance of its template. Other
// units may instantiate a header's template, so there the text as written must do too.
func inEveryInstance(u *front.Unit, d *front.Directive, v *front.Var, holds func(*construct) bool) bool {
	if d.Body == nil || d.Malformed() || !SameInEveryBuild(u, d, v) {
		return false
	}
	twins := twinsOf(u, d)
	for _, twin := range twins {
		fn, _ := twin.Parent.(*front.Func)
		if fn == nil || fn.Body == nil || twin.Body == nil {
			return false
		}
		if fn.Templated && len(twins) > 1 && allInstancesInSight(u, outermost(fn)) {
			continue
		}
		c := &construct{u: u, d: twin, v: twinOf(v, twin), fn: fn}
		if c.v == nil || c.v.Type.Qual&(front.Volatile|front.Atomic) != 0 {
			return false
		}
		s := surveyOf(u, outermost(fn))
		if c.mentions, c.hasLabels = s.mentions[c.v], s.hasLabels; !s.understood || len(c.mentions) > mostMentions || !holds(c) {
			return false
		}
	}
	return len(twins) > 0
}

func allInstancesInSight(u *front.Unit, pattern *front.Func) bool {
	overBudget := slices.ContainsFunc(u.Stats.Skipped, func(s front.Skip) bool { return s.Pos.Token() == pattern.Pos.Token() })
	inOtherBuilds := slices.ContainsFunc(u.IfGroups, func(g front.IfGroup) bool { return skips(g, pattern.Name) })
	return u.Locate(pattern.Pos).Origin == front.MainFile && !overBudget && !inOtherBuilds
}

// twinOf returns the variable that stands for v in another instance of its directive, or nil.
func twinOf(v *front.Var, d *front.Directive) (twin *front.Var) {
	front.Inspect(d, func(n front.Node) bool {
		if named := variableOf(n); named != nil && named.Pos.Token() == v.Pos.Token() {
			twin = named
		}
		return twin == nil
	})
	return twin
}

// outermost returns the function that holds a lambda, however deep.
func outermost(fn *front.Func) *front.Func {
	for object := fn.Parent; object != nil; object = object.Declared().Parent {
		if around, ok := object.(*front.Func); ok && around.Body != nil {
			fn = around
		}
	}
	return fn
}

func (c *construct) isListed() bool {
	return slices.ContainsFunc(c.mentions, func(m mention) bool { return c.d.Header.Contains(m.Pos()) })
}

// innerDirectivesFollow reports whether the directives inside d still mean the
// same once v is private. A task would take a copy of it, and a worksharing loop
// may reduce only what is shared.
func (c *construct) innerDirectivesFollow() bool {
	for _, m := range c.mentions {
		for i, n := range m.path {
			inner, ok := n.(*front.Directive)
			if !ok || inner == c.d || !c.d.Contains(inner.Pos()) {
				continue
			}
			if inner.Has("task", "taskloop", "target", "single", "master", "masked", "sections") {
				return false
			}
			clause, inClause := m.path[i+1].(*front.Clause)
			ownsItsCopies := inner.Model == front.OpenACC || inner.Has("parallel") || inner.Name == "simd"
			if inClause && (clause.Name != "reduction" || !ownsItsCopies) {
				return false
			}
		}
	}
	return true
}

func (c *construct) mayHaveValueBefore() bool {
	return c.v.Kind != front.Local || !c.v.Automatic() || c.v.Init != nil && c.v.Type.Element().Kind != front.Record ||
		slices.ContainsFunc(c.mentions, func(m mention) bool { return m.Pos().Token() < c.d.Pos().Token() && !m.inClause() })
}
