package cudasharedrace

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/internal/rules/sharedmemory"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkCollectives reports storage of a collective of CUB that is in other use just before or after.
// The collectives have a barrier inside, but neither start nor end with one.
func checkCollectives(u *unit.Reading, kernel *threads.Kernel) {
	storage := map[*symex.Term]*symex.Term{} // of each collective object
	var last *symex.Event
	var inUse *symex.Term
	var since []*symex.Event // the shared accesses since the last barrier
	for _, e := range kernel.Trace().Events {
		switch {
		case e.IsAccess() && sharedmemory.IsShared(e) && !isStorage(e.Instr.Type):
			if since = append(since, e); inUse != nil && e.Kind != symex.Read && symex.Together(last, e) && touches(kernel, e, inUse) {
				reportReuse(u, last, e, "shared memory is written here while other threads may still use it as the storage of %s", last)
				return
			}
		case e.Kind != symex.Barrier && e.Kind != symex.Hidden:
		case e.Receiver != nil && e.Func.Kind == front.Constructor:
			if len(e.Args) == 1 && e.Args[0].Deps == symex.OnShared {
				storage[e.Receiver] = e.Args[0]
			}
		case !threads.IsBlockCollective(e):
			inUse, since = nil, nil
		case inUse != nil && inUse == storage[e.Receiver] && symex.Together(last, e):
			reportReuse(u, last, e, "%s takes the same shared storage again with no barrier between", e)
			return
		default:
			last, inUse = e, storage[e.Receiver]
			if i := slices.IndexFunc(since, func(access *symex.Event) bool { return inUse != nil && touches(kernel, access, inUse) }); i >= 0 {
				reportReuse(u, since[i], e, "%s takes shared memory for its storage that is in other use, with no barrier between", e)
				return
			}
			since = nil
		}
	}
}

func isStorage(t *front.Type) bool {
	return t.Class != nil && t.Class.Model && len(t.Class.Fields) == 0
}

func reportReuse(u *unit.Reading, earlier, later *symex.Event, format string, collective *symex.Event) {
	before, at := symex.Meet(earlier, later)
	u.Warnf(at.Pos(), format, collective.Func.Class().Name).Notef(before.Pos(), "other threads may still be using it here").Between(threads.Sides(earlier, later))
}

// touches reports whether some thread makes an access at the start of a collective's storage.
func touches(kernel *threads.Kernel, access *symex.Event, storage *symex.Term) bool {
	// Storage at an offset often follows another collective's, whose size the model does not know. Compare only those at the start.
	if access.Addr.Base != storage.Base || !startsObject(storage) || !startsObject(arrayOf(access.Addr)) {
		return false
	}
	setup := kernel.Setups()[0]
	m := kernel.Trace().Machine(&setup.Scenario)
	return slices.ContainsFunc(setup.Sample(), func(thread threads.Thread) bool {
		m.Start(thread.Index, [3]int64{})
		m.Enter(access)
		at := m.Eval(access.Addr)
		return at.Decided() && at.N == m.Eval(storage).N && m.Holds(access.Guard, nil) <= symex.Likely
	})
}

func arrayOf(addr *symex.Term) *symex.Term {
	if addr.Op == symex.Element {
		return addr.X
	}
	return addr
}

// startsObject reports whether an address is that of a variable, or of a member of a union that is one.
func startsObject(addr *symex.Term) bool {
	for addr.Op == symex.FieldAddr && addr.Var.Class() != nil && addr.Var.Class().Union {
		addr = addr.X
	}
	return addr.Op == symex.Address
}

// checkFetches reports a read of shared memory that an asynchronous copy is filling, with no wait for it between.
func checkFetches(u *unit.Reading, trace *symex.Trace) {
	filling, waited := map[*symex.Object]*symex.Event{}, false
	for _, e := range trace.Events {
		switch {
		case e.Kind == symex.Hidden && ir.HasWord(e.Func, "fetches"):
			// Once the kernel has waited, a copy may fill one stage of a buffer while another is read.
			if to := slices.IndexFunc(e.Func.Params, func(p *front.Var) bool { return p.Name == "dst" }); to >= 0 && !waited && e.Args[to].Target() != nil {
				filling[e.Args[to].Target()] = e
			}
		case e.Kind == symex.Hidden && !ir.HasWord(e.Func, "commits"):
			filling, waited = nil, true
		case e.Kind == symex.Read && sharedmemory.IsShared(e):
			copied := filling[e.Addr.Target()]
			if copied == nil || copied.Loop != e.Loop && copied.Loop != nil && copied.Loop.Contains(e) || !fillsSameArray(copied, e) {
				continue
			}
			before, at := symex.Meet(copied, e)
			u.Warnf(at.Pos(), "shared '%s' is read here, but nothing has waited for the copy that fills it", e.Addr.Target().Var.Name).
				Notef(before.Pos(), "this returns before the copy is done, and a barrier alone does not wait for it")
			return
		}
	}
}

func fillsSameArray(copied, read *symex.Event) bool {
	return slices.ContainsFunc(copied.Args, func(arg *symex.Term) bool { return arrayOf(arg) == arrayOf(read.Addr) }) && !read.Addr.Target().Dynamic
}
