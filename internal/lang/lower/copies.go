package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// privateCopy is a variable that one leaf of a construct makes private.
type privateCopy struct {
	sharing.Sharing
	variable        *front.Var
	original, start *ir.Instr
	outer           *ir.Instr // what the variable stood for before
	unread          bool      // a clause that could not be read may say otherwise
}

// isSection reports whether only a part of the variable is listed.
func (c *privateCopy) isSection() bool {
	_, isName := c.Item.(*front.Ident) // of the variable, or of its common block
	return c.Item != nil && !isName && front.VarOf(c.Item) == nil
}

// plan finds what a leaf makes private, and reads the originals that the copies start from.
func (l *lowerer) plan(r *regions.Region, leaf string) (copies []privateCopy) {
	var vars []*front.Var
	for _, use := range l.sharing.Uses(r) {
		vars = append(vars, use.Var)
	}
	unread := r.Directive.Malformed()
	for _, c := range r.Directive.Clauses {
		for _, item := range c.Items {
			if name, ok := item.(*front.Ident); ok && name.Object == nil && len(l.unit.MissingModules) == 0 {
				unread = true // it may be a missing header's macro for any variable
			}
			if v := sharing.Base(item); v != nil && c.Name == "reduction" && !slices.Contains(vars, v) {
				vars = append(vars, v)
			}
		}
	}
	for _, v := range vars {
		s, decided := l.sharing.OnLeaf(r, leaf, v)
		doubtful := s.Attribute == sharing.Unknown || s.Attribute == sharing.Unlisted || unread
		needsCopy := decided && (s.Attribute.Copies() || doubtful || s.Attribute == sharing.DevicePointer)
		if !needsCopy || l.isPerThread(v) {
			continue
		}
		if hasNoPlace := l.vars[v] == nil && (v.Automatic() || v.Type.IsConst()); hasNoPlace {
			continue
		}
		c := privateCopy{Sharing: s, variable: v, original: l.variable(v), unread: unread}
		t := ir.TypeOf(v).NonReference()
		switch {
		case c.isSection() && s.Attribute.Copies():
			restore := l.flagAccesses(ir.Quiet)
			c.original = l.address(s.Item)
			restore()
		case s.Attribute == sharing.DevicePointer && v.Fortran != nil && v.Type.Element().Kind == front.Record && s.Item != nil:
			// Only the component that is listed is the device's.
			l.emit(ir.Instr{Op: ir.Forget, Node: r.Directive, More: l.more(ir.More{Items: []ir.Item{{Addr: l.quietAddress(s.Item), Node: s.Item, Does: ir.Untracked}}})})
			continue
		case s.Attribute == sharing.DevicePointer:
		case startsFromOriginal(s.Attribute) || s.Attribute == sharing.Unknown && !t.Known():
			c.start = l.copyIn(r, &c, t)
		}
		copies = append(copies, c)
	}
	return copies
}

func startsFromOriginal(a sharing.Attribute) bool {
	return a == sharing.Firstprivate || a == sharing.FirstLastprivate || a == sharing.Linear
}

// copyIn reads the value that a private copy starts with.
func (l *lowerer) copyIn(r *regions.Region, c *privateCopy, t *front.Type) *ir.Instr {
	in := ir.Instr{Op: ir.Load, X: c.original, Type: t, Node: c.Item, More: l.more(ir.More{Clause: c.Clause})}
	if c.Attribute != sharing.Firstprivate {
		in.Flags = ir.Quiet // the runtime reads it before any thread writes it back
	} else if c.Item == nil {
		// Compilers copy a variable unasked, whether or not its value is needed.
		in.Flags, in.Node = ir.Quiet, nil
		if first := firstUse(r.Directive.Body, c.variable); first != nil && c.Leaf == "target" && t.IsArithmetic() {
			in.Flags, in.Node = ir.Presumed, first
		}
	}
	return l.access(in)
}

// firstUse returns where code first names v, or nil if that is to assign it.
func firstUse(code front.Node, v *front.Var) (use front.Node) {
	done := false
	var visit func(front.Node) bool
	visit = func(n front.Node) bool {
		switch e := n.(type) {
		case *front.Binary:
			if !done && e.Op == "=" && front.VarOf(e.X) == v {
				front.Inspect(e.Y, visit)
				done = true
			}
		case *front.Assign:
			if !done && front.VarOf(e.X) == v {
				front.Inspect(e.Y, visit)
				done = true
			}
		case *front.LoopControl:
			done = done || front.VarOf(e.Counter) == v
		case *front.Call:
			// Fortran passes its address.
			done = done || v.Fortran != nil && (e.Func == nil || !e.Func.Model) && slices.ContainsFunc(e.Actuals(), func(arg front.Expr) bool { return arg != nil && front.VarOf(arg) == v })
		case *front.Unary:
			done = done || e.Op == "&" && front.VarOf(e.X) == v
		case *front.Clause:
			return false
		case *front.Ident:
			if !done && front.VarOf(e) == v {
				use, done = e, true
			}
		}
		return !done
	}
	front.Inspect(code, visit)
	return use
}

// privatise makes the copies, and lets the variables stand for them.
func (l *lowerer) privatise(d *front.Directive, copies []privateCopy) {
	for i := range copies {
		c := &copies[i]
		v, t := c.variable, ir.TypeOf(c.variable).NonReference()
		c.outer = l.vars[v]
		if c.Attribute == sharing.DevicePointer {
			l.bindToDevice(v, c.original)
			continue
		}
		own := ir.Instr{Op: ir.Slot, Var: v, Type: t, N: l.depth, Flags: l.valueFlags(c), Y: c.original, More: l.more(ir.More{Directive: d, Clause: c.Clause})}
		if original := c.original.Root(); original.Op == ir.Slot {
			original.Flags |= ir.Tracked
		}
		if c.Leaf != "parallel" && c.Leaf != "teams" && c.Leaf != "target" {
			own.Flags |= ir.PerLane
		}
		if c.Attribute == sharing.Reduction {
			own.Flags |= ir.Reduction
		}
		addr := l.emit(own)
		switch l.vars[v] = addr; {
		case c.isSection() && isPointer(t) && t.Kind != front.Array:
			own.Flags, own.Type = own.Flags|ir.Pointee, unknownType
			l.put(addr, l.emit(own))
		case c.start != nil:
			l.put(addr, l.copyOf(c.start, t, d)).Flags |= ir.Presumed
		case c.Attribute == sharing.Reduction || !t.Element().IsScalar():
			l.put(addr, l.unknown(t)).Flags |= ir.Presumed
		}
	}
}

// valueFlags says how the value of a copy begins and ends.
func (l *lowerer) valueFlags(c *privateCopy) ir.Flags {
	if c.isSection() || c.Attribute == sharing.Unknown || c.Attribute == sharing.Unlisted || c.unread {
		return 0
	}
	flags := ir.Tracked
	if c.Attribute == sharing.Private || c.Attribute == sharing.Firstprivate {
		flags |= ir.Discarded
	}
	if c.Attribute != sharing.Private && c.Attribute != sharing.Lastprivate {
		return flags
	}
	t := ir.TypeOf(c.variable).NonReference()
	if held, is := containerOf(t); is && held.owns && held.indexed {
		return flags | ir.Blank | ir.Reshapes
	} else if l.startsWithoutValue(t.Element()) {
		return flags | ir.Blank
	}
	return flags
}

func (l *lowerer) startsWithoutValue(t *front.Type) bool {
	if l.fortran != nil && t.Kind == front.Record {
		// Components with a default value are set apart from this.
		return t.Class.Defined && !t.Class.Partial && !t.Fortran.Polymorphic
	}
	if t.Kind != front.Record || l.unit.Options.Language == front.C {
		return t.IsScalar() || t.Kind == front.Record
	}
	made := l.unit.Special(t, front.DefaultConstructor).Func
	return made != nil && made.Trivial && !t.Class.Model && len(t.Class.Fields) > 0
}

// bindToDevice lets a variable stand for its copy on the device, or a pointer for that of its target.
func (l *lowerer) bindToDevice(v *front.Var, original *ir.Instr) {
	if t := ir.TypeOf(v).NonReference(); t.Kind == front.Pointer {
		onDevice := l.unary(ir.OnDevice, l.get(original, t))
		l.vars[v] = l.slot(v, t)
		l.put(l.vars[v], onDevice)
	} else {
		l.vars[v] = l.unary(ir.OnDevice, original)
	}
}

// finish ends the copies, and writes back those that have a result. The runtime
// does that for one member at a time of each of the given levels.
func (l *lowerer) finish(copies []privateCopy, serialised ir.Level) {
	for _, c := range slices.Backward(copies) {
		if l.vars[c.variable] = c.outer; !c.Attribute.Copies() || c.Attribute == sharing.Private || c.Attribute == sharing.Firstprivate {
			continue
		}
		t := ir.TypeOf(c.variable).NonReference()
		if c.isSection() {
			t = c.Item.Type()
		}
		in := ir.Instr{Op: ir.Store, Flags: ir.Combines, N: int64(serialised), X: c.original, Y: l.outside(t), Type: t, Node: c.Item, More: l.more(ir.More{Clause: c.Clause})}
		if c.Attribute == sharing.Reduction {
			in.Flags |= ir.Update
		}
		if c.Item == nil || c.Clause.Name == "in_reduction" {
			in.Flags |= ir.Quiet
		}
		l.access(in)
	}
}

// withCopies lowers body with the private copies of one leaf.
func (l *lowerer) withCopies(r *regions.Region, leaf string, serialised ir.Level, body func()) {
	copies := l.plan(r, leaf)
	l.privatise(r.Directive, copies)
	body()
	l.finish(copies, serialised)
}

// spawn lowers a construct whose members each get their copies as they start.
func (l *lowerer) spawn(in ir.Instr, r *regions.Region, leaf string, body func()) {
	l.spawnWith(l.plan(r, leaf), in, r, body)
}

func (l *lowerer) spawnWith(copies []privateCopy, in ir.Instr, r *regions.Region, body func()) {
	l.concurrently(in, r.Directive, func() {
		l.privatise(r.Directive, copies)
		if body(); in.Op == ir.Task || ir.Level(in.N) == ir.Device {
			l.finish(copies, 0)
			copies = nil
		}
	})
	l.finish(copies, 0)
}

// startLinear returns what gives the variables of linear clauses their values in an iteration, or nil.
func (l *lowerer) startLinear(d *front.Directive) func() {
	var steps []func()
	for c, item := range items.Items(d, "linear") {
		v := front.VarOf(item)
		if v == nil || l.vars[v] == nil {
			continue
		}
		t, addr, step := v.Type.NonReference(), l.vars[v], l.integer(1)
		if m := c.Modifier("step"); m != nil && len(m.Args) == 1 {
			step = l.quietly(m.Args[0])
		}
		start := l.get(addr, t)
		steps = append(steps, func() {
			l.put(addr, l.arithmetic("+", operand{start, t}, operand{l.binary(ir.Mul, wideType, step, l.position(ir.Iteration)), wideType}))
		})
	}
	if steps == nil {
		return nil
	}
	return func() {
		for _, step := range steps {
			step()
		}
	}
}
