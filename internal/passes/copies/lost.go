package copies

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// checkLost looks for a value that only a copy gets, while the code after its construct reads the original.
func (f *finder) checkLost(v *variable) {
	d, original := v.made.Directive, v.original
	// OpenACC compilers copy the result of a loop's reduction out unasked.
	i := slices.IndexFunc(v.uses, func(u use) bool { return isWrite(u) && !(u.writesBack() && d.Model == front.OpenACC) })
	if i < 0 || !v.made.Var.Automatic() || !v.made.Type.IsScalar() {
		return
	}
	write := v.uses[i]
	if d.Model == front.OpenACC && v.uses[0].reads() && write.Scope.Concurrent != nil && write.Scope.Concurrent.Instr.Op == ir.Share {
		return // a missing reduction, which the race checks report with its fix
	}
	read, found := original.readAfter(v, write)
	if !found {
		return
	}
	if later := read.through; later != nil && later.isListedFirstprivate() && v.isListedFirstprivate() && v.isConsumed() {
		return // each region asks for the same starting value
	}
	isCounter := v.has(ir.Counter) && v.made.Type.IsInteger() && f.countsSharedLoop(v)
	if isCounter && read.Index < write.Index {
		// The read comes first, in an outer loop with the same counter, which must not get this value.
		return
	}
	if earlier := original.usesBefore(write); !isCounter && (original.made == nil || slices.ContainsFunc(earlier, use.sets)) {
		placeholder := original.made != nil && len(earlier) == 1 && isZero(earlier[0].Value) && !f.expectsOldValue(read)
		scratch := v.isConsumed() && !(placeholder && v.made.Clause != nil)
		if scratch || !placeholder && !f.isComputed(v) {
			// The copy is only scratch space, and the code after the construct wants the earlier value of the original.
			return
		}
	}
	f.faults = append(f.faults, Fault{Kind: Lost, Var: v.made.Var, Directive: d, At: v.place(write), Read: original.place(read)})
}

func (v *variable) isListedFirstprivate() bool {
	return v.made.Clause != nil && v.made.Clause.Name == "firstprivate"
}

func (f *finder) countsSharedLoop(v *variable) bool {
	return slices.ContainsFunc(v.uses, func(u use) bool {
		return u.Result != nil && u.Result.Origin == symex.Counts && u.Result.Loop.Scope.Instr.Has(ir.Divided)
	})
}

func isZero(value *symex.Term) bool {
	return value != nil && (value.Is(0) || value.Op == symex.ToFloat && value.X.Is(0))
}

// usesBefore returns the uses that may come before a write to a copy, also in an earlier iteration.
func (v *variable) usesBefore(write use) []use {
	return slices.DeleteFunc(slices.Clone(v.uses), func(u use) bool {
		if u.Index < write.Index {
			return u.through != nil && u.Kind == symex.Read
		}
		for loop := write.Loop; loop != nil && u.sets(); loop = loop.Parent {
			if loop.Contains(u.Event) {
				return false
			}
		}
		return true
	})
}

// readAfter returns the use of v that follows the end of a copy, if that is a read which can follow the write.
func (v *variable) readAfter(copied *variable, write use) (use, bool) {
	last := copied.uses[len(copied.uses)-1]
	next := slices.IndexFunc(v.uses, func(u use) bool { return u.Index > last.Index })
	// The test of a loop around the construct comes before what follows that loop.
	for s := copied.addr.Object.In; s != nil && s != v.home(); s = s.Parent {
		if s.Loop == nil {
			continue
		} else if next >= 0 && s.Loop.Contains(v.uses[next].Event) {
			break
		}
		if test := slices.IndexFunc(v.uses, func(u use) bool { return s.Loop.Tests(u.Event) }); test >= 0 {
			return v.uses[test], v.uses[test].reads()
		}
	}
	if next < 0 || !v.uses[next].reads() || v.uses[next].writesBack() || exclude(write.Event, v.uses[next].Event) {
		return use{}, false
	}
	return v.uses[next], true
}

func (v *variable) home() *symex.Scope {
	if o := v.addr.Object; o != nil {
		return o.In
	}
	return nil
}

// exclude reports whether two events lie on different sides of one branch.
func exclude(a, b *symex.Event) bool {
	common := symex.Common(a.Guard, b.Guard)
	for g := range a.Guard.Since(common) {
		for other := range b.Guard.Since(common) {
			if g.Instr != nil && g.Instr == other.Instr && g.Instr.Op != ir.While {
				return true
			}
		}
	}
	return false
}

// isConsumed reports whether a copy is used for anything but working out its next value.
func (v *variable) isConsumed() bool {
	return slices.ContainsFunc(v.uses, func(u use) bool {
		if u.Kind != symex.Read {
			return u.Kind == symex.Set && u.Value == nil
		}
		return u.through != nil || !slices.ContainsFunc(v.uses, func(write use) bool { return isWrite(write) && serves(u.Event, write.Event) })
	})
}

// serves reports whether a read stands in the assignment that makes a write, or in the test just before it.
func serves(read, write *symex.Event) bool {
	holds := func(n front.Node) bool { return n != nil && n.Pos() <= read.Node.Pos() && read.Node.Pos() <= n.End() }
	if g := write.Guard; g != nil && g.Instr != nil && g.Instr.Op == ir.If && holds(g.Node) {
		return true
	}
	return write.Instr.By != nil && holds(write.Instr.By)
}

// isComputed reports whether what a copy is given depends on the construct's data.
func (f *finder) isComputed(v *variable) bool {
	var entry *symex.Guard
	if home := v.home(); home != nil {
		entry = f.trace.Events[home.Begin].Guard
	} else {
		entry = v.uses[0].Guard
	}
	return slices.ContainsFunc(v.uses, func(u use) bool {
		if u.writesBack() && u.through != nil {
			return f.isComputed(u.through)
		}
		return isWrite(u) && (branchesIn(u.Event, entry) || u.Instr.Y == nil || readsOthers(u.Instr.Y, u.Instr.X))
	})
}

// readsOthers reports whether a value is made from memory other than that at addr.
func readsOthers(value, addr *ir.Instr) (reads bool) {
	if value.Op == ir.Load || value.Op == ir.Slot || value.Op == ir.If {
		return !ir.Same(value.X, addr)
	}
	value.Operands(func(operand *ir.Instr) { reads = reads || readsOthers(operand, addr) })
	return reads
}

// expectsOldValue reports whether a read is compared with the constant that it gives.
func (f *finder) expectsOldValue(read use) (expects bool) {
	fn := f.trace.Func
	if read.Site != nil {
		fn = read.Site.Func
	}
	ir.Walk(f.program.Lowered(fn).Body, func(in *ir.Instr) bool {
		if in.Op == ir.Binary && ir.Operator(in.N) == ir.Equal && in.X.Bare() == read.Instr {
			other := in.Y.Bare()
			expects = expects || (other.Op == ir.Const || other.Op == ir.Real) && other.N == 0
		}
		return !expects
	})
	return expects
}
