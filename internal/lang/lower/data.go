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

// withData lowers a directive that moves data. For one that has a body, body is
// given the head of the Parallel that would run it on the device.
func (l *lowerer) withData(r *regions.Region, body func(onDevice ir.Instr)) {
	d := r.Directive
	l.await(d)
	moves := ir.Instr{Op: ir.Map, Node: d, X: l.ifClause(d, map[front.Model]string{front.OpenMP: "target"}[d.Model]), More: l.more(ir.More{Directive: d})}
	moves.Flags, moves.Y = l.queueOf(d)
	if mayRunOnHost(d) {
		moves.Flags |= ir.Doubtful
	}
	moves.Items = l.listedItems(d)
	if sharing.Offloads(d) {
		moves.Items = append(moves.Items, l.implicitItems(r)...)
	}
	switch {
	case body != nil:
		moves.Flags |= ir.Owned
		l.emit(moves)
		body(ir.Instr{Op: ir.Parallel, N: int64(ir.Device), Y: moves.X, Z: l.amount(d, "thread_limit")})
		moves.Op = ir.Unmap
	case strings.HasSuffix(d.Name, "update"):
		moves.Op = ir.Transfer
	case strings.HasSuffix(d.Name, "exit data"):
		moves.Op = ir.Unmap
	}
	l.emit(moves)
}

func mayRunOnHost(d *front.Directive) bool {
	device := d.Clause("device")
	return d.Malformed() || d.Clause("self") != nil && d.Name != "update" || d.Clause("in_reduction") != nil || device != nil && device.Modifier("ancestor") != nil
}

func (l *lowerer) queueOf(d *front.Directive) (ir.Flags, *ir.Instr) {
	if d.Model == front.OpenMP && noWait(d) != 0 || d.Model == front.OpenACC && d.Clause("async") != nil {
		return ir.Async, l.amount(d, "async")
	}
	return 0, nil
}

// await lowers the waiting that an OpenACC directive asks for before its own work.
func (l *lowerer) await(d *front.Directive) {
	wait := func(queues []front.Expr) {
		in := ir.Instr{Op: ir.Wait, Node: d, More: l.more(ir.More{Directive: d})}
		in.Flags, in.Y = l.queueOf(d)
		for _, queue := range queues {
			in.Args = append(in.Args, l.value(queue))
		}
		l.emit(in)
	}
	if d.Name == "wait" && d.Arg == nil {
		wait(nil)
	}
	for c := range items.Clauses(d, "wait") {
		wait(c.Args)
	}
}

func isDataClause(d *front.Directive, c *front.Clause) bool {
	switch c.Name {
	case "map", "to", "from", "copy", "copyin", "copyout", "create", "present", "no_create", "delete", "host", "self", "attach", "detach":
		return true
	}
	return c.Name == "device" && d.Name == "update"
}

func (l *lowerer) listedItems(d *front.Directive) (listed []ir.Item) {
	defer l.flagAccesses(ir.Quiet)()
	for c := range items.Clauses(d) {
		if isDataClause(d, c) {
			for _, item := range c.Items {
				listed = append(listed, l.listedItem(d, c, item))
			}
		}
	}
	return listed
}

func movesOf(d *front.Directive, c *front.Clause) (does ir.Moves) {
	in, out := sharing.Transfers(d, c)
	for move, holds := range map[ir.Moves]bool{
		ir.CopiesIn:      in || c.Name == "device",
		ir.CopiesOut:     out || c.Name == "self" || c.Name == "host",
		ir.Always:        c.Modifier("always", "alwaysin", "alwaysout") != nil,
		ir.Zeroes:        c.Modifier("zero") != nil,
		ir.Deletes:       c.Modifier("delete") != nil || d.Clause("finalize") != nil,
		ir.NeedsPresence: c.Name == "present" || c.Modifier("present") != nil || d.Name == "update" && d.Clause("if_present") == nil,
		ir.Unsure:        c.Name == "no_create",
		ir.Untracked:     c.Modifier("iterator", "self") != nil,
	} {
		if holds {
			does |= move
		}
	}
	return does
}

func (l *lowerer) listedItem(d *front.Directive, c *front.Clause, written front.Expr) ir.Item {
	item := ir.Item{Node: written, Clause: c, Type: written.Type(), Does: movesOf(d, c)}
	if l.fortran != nil {
		return l.fortranItem(d, c, item)
	}
	var first *front.Section // the one nearest to the array
	for at := front.Unparen(written); ; at = front.Unparen(first.X) {
		section, ok := at.(*front.Section)
		if !ok {
			break
		}
		if first != nil && first.X.Type().Kind == front.Pointer {
			item.Does |= ir.Untracked // it takes in what the elements point to
		}
		first = section
	}
	if l.hasMappers() && written.Type().Element().Kind == front.Record {
		item.Does |= ir.Untracked
	}
	_, element := front.Unparen(written).(*front.Index)
	switch {
	case first != nil:
		item.Addr, item.Type, item.Does = l.section(first), first.Type(), item.Does|ir.IsSection
		if first.Length != nil && first.Stride == nil {
			item.Length = l.value(first.Length)
		}
	case c.Name == "attach" || c.Name == "detach" || written.Type().Kind == front.Pointer:
		item.Addr, item.Does = l.value(written), item.Does|ir.OnlyPointer
	case element && strings.HasSuffix(d.Name, "update"):
		item.Addr, item.Length = l.address(written), l.integer(1)
	case element:
		item.Addr, item.Does = l.address(written), item.Does|ir.Unsure
	default:
		item.Addr = l.address(written)
	}
	return item
}

func (l *lowerer) hasMappers() bool {
	if l.mappers == front.Maybe {
		if l.mappers = front.No; slices.ContainsFunc(l.unit.Directives, func(d *front.Directive) bool { return d.Name == "declare mapper" }) {
			l.mappers = front.Yes
		}
	}
	return l.mappers == front.Yes
}

// implicitItems lists the variables that a compute construct copies unasked.
func (l *lowerer) implicitItems(r *regions.Region) (implicit []ir.Item) {
	for _, use := range l.sharing.Uses(r) {
		s, _ := l.sharing.OnDevice(r, use.Var)
		t := use.Var.Type.NonReference()
		item := ir.Item{Type: t, Node: front.Span{First: use.Pos, Last: use.Pos}, Does: ir.Implicit}
		if s.In {
			item.Does |= ir.CopiesIn
		}
		if s.Out {
			item.Does |= ir.CopiesOut
		}
		if s.Clause != nil && s.Clause.Name == "default" {
			item.Does |= ir.NeedsPresence
		}
		if s.Attribute == sharing.Unknown || s.Attribute == sharing.Unlisted || l.hasMappers() && t.Element().Kind == front.Record {
			item.Does |= ir.Unsure
		}
		if use.Var.Fortran != nil && onlyBounds(r.Directive.Body, use.Var) {
			item.Does |= ir.Unsure
		}
		if t.Kind != front.Pointer && item.Does != ir.Implicit && (l.vars[use.Var] != nil || !use.Var.Automatic()) {
			if item.Addr = l.quietData(l.variable(use.Var), use.Var); r.Directive.Model == front.OpenMP && ir.OwnsMemory(t) {
				item.Does |= ir.Untracked
			}
			implicit = append(implicit, item)
		}
	}
	return implicit
}

// dataCall lowers the routines that do what data directives do, and returns nil for others.
func (l *lowerer) dataCall(c *invocation) *ir.Instr {
	in := ir.Instr{Op: ir.Forget, Node: c.node, More: l.more(ir.More{Func: c.fn})}
	if in.Y = c.named("async", "async_arg"); in.Y != nil {
		in.Flags = ir.Async
	}
	var does ir.Moves
	switch {
	case c.has("maps"):
		in.Op = ir.Map
	case c.has("unmaps"):
		in.Op = ir.Unmap
	case c.has("updates"):
		in.Op, does = ir.Transfer, ir.NeedsPresence
	case c.has("waits"):
		if in.Op = ir.Wait; c.named("queue", "wait_arg") != nil {
			in.Args = []*ir.Instr{c.named("queue", "wait_arg")}
		}
	case c.has("remaps"):
		does = ir.Untracked
	case c.has("asks") && !c.has("runtime"), c.has("switches"):
	default:
		return nil
	}
	for word, move := range map[string]ir.Moves{"to_device": ir.CopiesIn, "to_host": ir.CopiesOut, "finalizes": ir.Deletes} {
		if c.has(word) {
			does |= move
		}
	}
	for i, arg := range c.args {
		if isPointer(c.paramType(i)) && in.Op != ir.Wait {
			in.Items = append(in.Items, ir.Item{Addr: arg, Type: voidType, Node: front.Uncast(c.written[i]), Does: does})
		}
	}
	l.emit(in)
	if in.Op == ir.Map && isPointer(c.resultType()) && len(c.args) > 0 {
		return l.unary(ir.OnDevice, c.args[0])
	}
	return l.outside(c.resultType())
}
