package copies

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// checkUnset looks for a read of a copy that nothing has set.
func (f *finder) checkUnset(v *variable) {
	i := slices.IndexFunc(v.uses, func(u use) bool { return u.reads() && !startsSet(u) || u.sets() || isWrite(u) })
	if i < 0 || !v.uses[i].reads() || v.isSetByEarlierIteration(v.uses[i]) || v.isBound(v.uses[i]) {
		return
	}
	fault := Fault{Kind: Unset, Var: v.made.Var, Directive: v.made.Directive, At: v.place(v.uses[i]),
		OnlyRead: !slices.ContainsFunc(v.uses, func(u use) bool { return u.Kind != symex.Read })}
	if v.has(ir.Reshapes) {
		element := f.elementUsed(v, v.uses[i:])
		if element == nil {
			return
		}
		fault.Kind, fault.At = Empty, v.place(use{Event: element})
	}
	f.faults = append(f.faults, fault)
}

// startsSet reports whether a use is of a part of a Fortran object that has a value from its start.
func startsSet(u use) bool {
	for addr := u.Addr; addr.Op == symex.FieldAddr || addr.Op == symex.Element; addr = addr.X {
		if field := addr.Var; field != nil && field.Fortran != nil && (field.Init != nil || field.Has(front.Allocatable)) {
			return true
		}
	}
	return ir.IsInitialised(u.Instr.Type)
}

// isSetByEarlierIteration reports whether a read is under a condition in a loop that also sets the variable.
func (v *variable) isSetByEarlierIteration(read use) bool {
	for loop := read.Loop; loop != nil && !v.addr.Object.In.Within(loop.Scope); loop = loop.Parent {
		if branchesIn(read.Event, loop.Entry) && slices.ContainsFunc(v.uses, func(u use) bool { return u.sets() && loop.Contains(u.Event) }) {
			return true
		}
	}
	return false
}

// isBound reports whether a read is in the head of a loop that the copy's
// directive shares out. That is worked out before the copies are made.
func (v *variable) isBound(read use) bool {
	inHead := func(loop *symex.Loop) bool {
		var body front.Node
		front.Children(loop.Node, func(n front.Node) { body = n })
		return body != nil && loop.Node.Pos() <= v.place(read) && v.place(read) < body.Pos()
	}
	for s := read.Scope; s != nil; s = s.Parent {
		if s.Instr != nil && s.Instr.Op == ir.Share && s.Instr.Directive == v.made.Directive {
			return read.Loop == nil || !read.Loop.Scope.Within(s) || read.Loop.Scope.Instr.Has(ir.Divided) && inHead(read.Loop)
		}
	}
	return false
}

// elementUsed returns the first access to an element of a container, if it comes
// before the container is changed or asked for its size.
func (f *finder) elementUsed(v *variable, uses []use) *symex.Event {
	end := len(f.trace.Events)
	if i := slices.IndexFunc(uses, func(u use) bool { return !u.reads() || !ir.HoldsElements(u.Addr.Var) }); i >= 0 {
		end, uses = uses[i].Index, uses[:i]
	}
	for _, u := range uses {
		for _, e := range f.trace.Events[u.Index:end] {
			if e.IsAccess() && e.Instr.Op != ir.Touch && e.Addr.Base == u.Result {
				return e
			}
		}
	}
	return nil
}

// checkSingle looks for a thread's own variable that one thread computes and all then read:
//
//	int limit;
//	#pragma omp single
//	limit = read_limit();
//	use(limit);
func (f *finder) checkSingle(v *variable) {
	if v.made == nil || v.made.Var == nil {
		return
	}
	for i, write := range v.uses[:max(len(v.uses)-1, 0)] {
		single := singleAround(write.Event)
		if single == nil || !isWrite(write) || write.Value.Op == symex.Const || write.Update || !v.isOwnIn(single) {
			continue
		}
		next := slices.IndexFunc(v.uses[i:], func(u use) bool { return !u.Scope.Within(single) })
		if next < 0 {
			return
		}
		if read := v.uses[i+next]; read.reads() && isForAll(read.Event, single) && !exclude(write.Event, read.Event) {
			f.faults = append(f.faults, Fault{Kind: OneThread, Var: v.made.Var, Directive: single.Instr.Directive, At: v.place(write), Read: v.place(read)})
		}
		return
	}
}

// singleAround returns the single construct of the innermost team that e is in, or nil.
func singleAround(e *symex.Event) *symex.Scope {
	for s := e.Scope; s != nil && s.Instr != nil && s.Instr.Op != ir.Parallel && s.Instr.Op != ir.Task; s = s.Parent {
		if s.Instr.Op == ir.Single && s.Instr.Directive.Name == "single" {
			return s
		}
	}
	return nil
}

// isOwnIn reports whether each thread that meets a construct has a variable of its own.
func (v *variable) isOwnIn(construct *symex.Scope) bool {
	home, team := v.addr.Object.In, construct.Team()
	return !home.Within(construct) && (team == nil || home.Within(team))
}

// isForAll reports whether every thread of the team that met a construct makes an event.
func isForAll(e *symex.Event, construct *symex.Scope) bool {
	for g := range e.Guard.All() {
		if g.Cond.Deps&symex.OnMember != 0 || g.Cond.Has(func(t *symex.Term) bool { return t.Origin == symex.Settled }) {
			return false
		}
	}
	return singleAround(e) == nil && e.Scope.Team() == construct.Team()
}
