package values

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/rules/fixsafety"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkUnset reports the first read of a private copy that nothing has set.
func (f *function) checkUnset(r *regions.Region, v *front.Var) {
	copied, _ := f.table.Copy(r, v)
	if copied.Region != r || copied.Attribute != sharing.Private && copied.Attribute != sharing.Lastprivate ||
		r.Nest.Loop(v) != nil || copied.Item != nil && front.VarOf(copied.Item) != v && v.Type.Kind == front.Pointer || !f.startsUnset(v.Type.NonReference()) {
		return
	}
	uses := f.inside(r, v, func(inner sharing.Sharing) bool { return inner.Attribute != sharing.Private })
	if r.Nest != nil && len(r.Nest.Loops) > 0 {
		// The bounds of the loops are worked out before the copies are made.
		body := spanOf(r.Nest.Loops[len(r.Nest.Loops)-1].Body)
		if slices.ContainsFunc(uses, func(x use) bool { return x.sets() && !body.Contains(x.pos) }) {
			return
		}
		uses = slices.DeleteFunc(uses, func(x use) bool { return !body.Contains(x.pos) })
	}
	if len(uses) == 0 || !uses[0].reads() || f.setEarlierInLoop(r, uses) {
		return
	}
	if _, reached := f.graph.Locate(uses[0].Expr); !reached {
		return
	}
	finding := f.u.Warnf(uses[0].pos, "'%s' is read before it is set: its %s copy does not start with the value from outside", v.Name, copied.Attribute)
	if copied.Item == nil {
		finding.Notef(r.Directive.NamePos, "it is private here by %s", copied.Why)
		return
	}
	finding.Notef(copied.Item.Pos(), "it is made %s here", copied.Attribute)
	onlyRead := !slices.ContainsFunc(uses, func(x use) bool { return x.Kind != access.Read })
	if c := copied.Clause; c.Name == "private" && len(c.Items) == 1 && onlyRead && f.takesFirstprivate(r, v) {
		finding.Fix(unit.Safety(fixsafety.Firstprivate(f.u.Unit, r.Directive, v)), "copy the value in", unit.Replace(c.Pos(), c.Pos(), "firstprivate"))
	}
}

func (f *function) takesFirstprivate(r *regions.Region, v *front.Var) bool {
	d := r.Directive
	if d.Model == front.OpenACC {
		return d.Has("parallel", "serial")
	}
	switch d.Leaves[0] {
	case "simd", "loop", "scope":
		return false
	case "for", "sections", "single", "distribute":
		return f.table.In(r.Parent, v).Attribute == sharing.Shared // all threads must copy the same original
	}
	return true
}

// startsUnset reports whether a new variable of the type has no value.
func (f *function) startsUnset(t *front.Type) bool {
	t = t.Element()
	if t.Kind != front.Record {
		return t.IsScalar()
	}
	if f.u.Options.Language == front.C {
		return true
	}
	made := f.u.Special(t, front.DefaultConstructor).Func
	return made != nil && made.Trivial && !t.Class.Model && len(t.Class.Fields) > 0
}

// setEarlierInLoop reports whether the first use is under a condition in a loop
// that also sets the variable, so that an earlier iteration may have done so.
func (f *function) setEarlierInLoop(r *regions.Region, uses []use) bool {
	read := uses[0]
	stmts := around(r.Directive.Body, read.pos)
	for i, s := range stmts {
		if _, isLabel := s.(*front.Label); isLabel {
			return true
		}
		if !isLoop(s) || !slices.ContainsFunc(uses, func(x use) bool { return x.sets() && spanOf(s).Contains(x.pos) }) {
			continue
		}
		return read.Conditional || slices.ContainsFunc(stmts[i+1:], func(inner front.Stmt) bool {
			switch inner := inner.(type) {
			case *front.If:
				return !spanOf(inner.Cond).Contains(read.pos)
			case *front.Switch:
				return true
			}
			return false
		})
	}
	return false
}
