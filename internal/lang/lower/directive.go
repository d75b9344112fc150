package lower

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

func (l *lowerer) directive(d *front.Directive) {
	switch r := l.tree.Region(d); {
	case d.Association >= front.Declarative:
		l.declarative(d)
	case r == nil || d.Name == "" || strings.HasSuffix(d.Name, "metadirective"):
		// Nothing is known of how its statement runs, nor whether it is a barrier.
		l.havocAssigned(d.Body)
		l.emit(ir.Instr{Op: ir.Forget, Node: d})
		l.emit(ir.Instr{Op: ir.Barrier, Node: d})
	case d.Name == "atomic":
		l.atomic(d)
	case d.Model == front.OpenACC:
		l.openACC(r, d.Leaves)
	default:
		l.openMP(r, d.Leaves)
	}
}

// declarative gives up on the local variables that a declare directive puts on a device.
func (l *lowerer) declarative(d *front.Directive) {
	var listed []ir.Item
	for _, item := range items.Items(d) {
		if v := sharing.Base(item); v != nil && v.Automatic() && l.sharing.DeviceDeclaration(v) != nil {
			listed = append(listed, ir.Item{Addr: l.variable(v), Node: item, Does: ir.Untracked})
		}
	}
	if listed != nil {
		l.emit(ir.Instr{Op: ir.Forget, Node: d, More: l.more(ir.More{Items: listed})})
	}
}

func (l *lowerer) atomic(d *front.Directive) {
	defer l.flagAccesses(ir.Atomic)()
	first := len(l.code)
	l.stmt(d.Body)
	// The variable that receives a captured value is not accessed atomically: v = x++.
	code := l.code[first:]
	for _, in := range code {
		if in.Op == ir.Load || in.Op == ir.Store {
			plainAddress(in.X)
		}
		assign, _ := in.By.(*front.Binary)
		captures := func(update *ir.Instr) bool { return update.Has(ir.Update) && update.By == front.Unparen(assign.Y) }
		if in.Op == ir.Store && assign != nil && assign.Op == "=" && slices.ContainsFunc(code, captures) {
			in.Flags &^= ir.Atomic
		}
	}
}

// plainAddress takes the atomicity off the loads that only serve to find an address: p and i in p[i]++.
func plainAddress(addr *ir.Instr) {
	if addr.Op == ir.Load && addr.Type.Qual&front.Atomic == 0 {
		addr.Flags &^= ir.Atomic
	}
	if addr.Op != ir.Slot && addr.Op != ir.Call && addr.Op != ir.If {
		addr.Operands(plainAddress)
	}
}

// concurrently emits an instruction whose body other threads, tasks or devices run.
func (l *lowerer) concurrently(in ir.Instr, d *front.Directive, body func()) *ir.Instr {
	if in.Node = d; in.More == nil {
		in.More = l.mores.New()
	}
	in.Directive = d
	return l.nest(in, func(*ir.Instr) {
		outer := l.jumps
		l.depth++
		l.breaks, l.continues, l.labels = nil, nil, nil
		l.scoped(body)
		l.depth--
		l.breaks, l.continues, l.labels = outer.breaks, outer.continues, outer.labels
	})
}

func (l *lowerer) marker(op ir.Op, d *front.Directive) *ir.Instr {
	return l.emit(ir.Instr{Op: op, Node: d, More: l.more(ir.More{Directive: d})})
}

// amount returns the value of a clause's argument, or nil if there is no such clause.
func (l *lowerer) amount(d *front.Directive, name string) *ir.Instr {
	if c := d.Clause(name); c != nil && len(c.Args) > 0 {
		return l.quietly(c.Args[0])
	}
	return nil
}

// ifClause returns the condition under which a leaf is in effect, or nil if it always is.
func (l *lowerer) ifClause(d *front.Directive, leaf string) *ir.Instr {
	for c := range items.Clauses(d, "if") {
		if only := c.WithRole(front.RoleDirective); len(c.Args) == 1 && (only == nil || strings.HasPrefix(only.Name, leaf)) {
			return l.unary(ir.Truth, l.quietly(c.Args[0]))
		}
	}
	return nil
}

// divide lowers the loops of r as those that the Share around them shares out.
func (l *lowerer) divide(r *regions.Region) {
	if r.Nest == nil || r.Nest.Found < r.Nest.Depth || slices.ContainsFunc(r.Nest.Loops, func(loop *regions.Loop) bool { return !loop.Canonical() }) {
		l.havocAssigned(r.Directive.Body)
		return
	}
	for _, loop := range r.Nest.Loops {
		l.markDivided(loop.Stmt, loop.Divided)
	}
	l.stmt(r.Directive.Body)
}

func (l *lowerer) markDivided(loop front.Stmt, divided bool) {
	if l.divided == nil {
		l.divided = map[front.Stmt]bool{}
	}
	l.divided[loop] = l.divided[loop] || divided
}

// offloadedByOpenACC reports whether s, in an OpenMP region, is the body of an OpenACC
// compute construct. That makes variables private in ways that this reading does not see.
func (l *lowerer) offloadedByOpenACC(s front.Stmt) bool {
	if _, ours := s.(*front.Directive); ours || s == nil || l.depth == 0 || len(l.unit.Pragmas) == 0 || l.divided[s] {
		return false
	}
	if l.offloaded == nil {
		l.offloaded = map[int]bool{}
		for _, p := range l.unit.Pragmas {
			if words := strings.Fields(p.Text); len(words) > 1 && words[0] == "acc" && slices.Contains([]string{"parallel", "kernels", "serial"}, words[1]) {
				l.offloaded[p.Next.Token()] = true
			}
		}
	}
	return l.offloaded[s.Pos().Token()]
}
