package copies

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// checkBypassed looks for a callee that reads a global variable, or one of its
// host, by name, where the construct around the call has just set a private copy.
func (f *finder) checkBypassed() {
	copies := map[*symex.Term][]*variable{} // by the address of the outermost original
	for _, v := range f.all {
		if v.has(ir.Discarded) {
			original := v.addr
			for original.Object != nil && original.Object.Original != nil {
				original = original.Object.Original
			}
			copies[original] = append(copies[original], v)
		}
	}
	for _, e := range f.trace.Events {
		if len(copies) == 0 {
			return
		} else if !e.IsAccess() || e.Site == nil || e.Instr.X == nil {
			continue
		}
		for _, v := range copies[e.Addr.Base] {
			if !e.Scope.Within(v.home()) || e.Site.Depth() <= v.depth() || !f.namesDirectly(e) {
				continue
			}
			// A callee that sets the variable itself has a race, which is reported as such.
			i := slices.IndexFunc(v.uses, isWrite)
			if i >= 0 && v.uses[i].Index < e.Index && (use{Event: e}).reads() && !e.Instr.Has(ir.Update) {
				v.bypassed = true
				f.faults = append(f.faults, Fault{Kind: Bypassed, Var: v.made.Var, Directive: v.made.Directive, At: v.place(use{Event: e}), Read: e.Node.Pos(), Callee: e.Site.Func})
			}
			delete(copies, e.Addr.Base)
		}
	}
}

// namesDirectly reports whether an access in a callee is to a variable that it names, and not through an argument.
func (f *finder) namesDirectly(e *symex.Event) bool {
	root := e.Instr.X.Root()
	return root.Op == ir.Global || root.Op == ir.Param && int(root.N) >= len(e.Site.Func.Params)
}
