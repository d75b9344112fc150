package cudafree

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkCopies reports a variable that is passed by value, although its destructor
// frees GPU memory and its class leaves copying to the compiler.
func checkCopies(u *unit.Reading, info *threads.Info) {
	owners := map[*front.Class]*symex.Event{}
	for _, trace := range info.Host() {
		if class := trace.Func.Class(); trace.Func.Kind == front.Destructor && copiesMembers(class) {
			if i := slices.IndexFunc(trace.Events, alwaysFreesMember); i >= 0 {
				owners[class] = trace.Events[i]
			}
		}
	}
	if len(owners) == 0 {
		return
	}
	for _, fn := range u.Funcs {
		if fn.Space != front.Host && fn.Space != front.NoSpace {
			continue
		}
		front.InspectFunc(fn, func(n front.Node) bool {
			call, ok := n.(*front.Call)
			if !ok || call.Func == nil {
				return true
			}
			for i, arg := range call.Args[:min(len(call.Args), len(call.Func.Params))] {
				if copied, ok := arg.(*front.Construct); ok && len(copied.Args) == 1 {
					arg = copied.Args[0]
				}
				t, v := call.Func.Params[i].Type, front.VarOf(arg)
				if free := owners[t.Class]; free != nil && t.Kind == front.Record && v != nil && v.Type.NonReference().Class == t.Class {
					u.Warnf(arg.Pos(), "'%s' is passed by value, and the destructor of the copy frees the memory that '%s' still holds", v.Name, v.Name).
						Notef(free.Node.Pos(), "freed here; '%s' has no copy constructor of its own", t.Class.Name)
				}
			}
			return true
		})
	}
}

// copiesMembers reports whether a class has no copy or move constructor of its own.
func copiesMembers(class *front.Class) bool {
	return !class.Partial && !slices.ContainsFunc(class.Methods, func(m *front.Func) bool {
		return m.Kind == front.Constructor && !m.Implicit && !m.Defaulted && len(m.Params) > 0 && m.Params[0].Type.NonReference().Class == class
	})
}

// alwaysFreesMember reports whether e frees a member of this, on no condition but
// that it is set.
func alwaysFreesMember(e *symex.Event) bool {
	if familyOf(e) < byFree || e.Loop != nil {
		return false
	}
	member := e.Args[0]
	if member.Op != symex.Load || member.X.Op != symex.FieldAddr || member.X.X.Var != symex.This {
		return false
	}
	for g := range e.Guard.All() {
		other := false
		g.Cond.Walk(func(t *symex.Term) bool {
			other = other || t != member && (t.IsOutside() || t.Op == symex.Unknown)
			return t != member
		})
		if other {
			return false
		}
	}
	return true
}
