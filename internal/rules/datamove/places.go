package datamove

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
)

// location is where a path leads.
type location struct {
	place *place
	// subscript is the index in the first dimension of the memory that holds it.
	subscript affine.Poly
	indexed   bool // subscript is known
	// several is set if the place stands for the elements of an array, or for
	// what each of them points to.
	several, manyObjects bool
	through              *place // the last pointer on the way, if any
	inContainer          bool   // that pointer is hidden in a library container
}

func (r *run) variable(v *front.Var) *place {
	p := r.roots[v]
	if p == nil {
		p = &place{origin: given, name: v.Name, variable: v, made: v.Pos}
		if size, known := r.SizeOf(v.Type); known && v.Type.Kind == front.Array {
			p.bytes = affine.Const(size)
		}
		if r.roots[v] = p; !v.Automatic() {
			r.statics = append(r.statics, p)
		}
	}
	return p
}

// locate follows a path. The place is nil if it cannot.
func (r *run) locate(path access.Path) (l location) {
	t := front.Basic(front.Unknown)
	switch v := path.Root; {
	case path.This:
		l.place = r.frame.this
	case v == nil:
		return l
	default:
		l.place, t = r.variable(v), v.Type.NonReference()
		if bound, ok := r.pointers[l.place]; ok && (v.Type.IsReference() || t.Kind == front.Record) {
			l.place, l.several = bound.to, bound.vague
		}
	}
	first := true // no subscript has been applied to the memory yet
	for _, step := range path.Steps {
		if l.place == nil {
			break
		}
		if step.Kind == access.Field {
			l.place, t, first = l.place.child(step.Field), step.Field.Type.NonReference(), false
			if step.Field.Type.IsReference() {
				l.place.wild = true
			}
			continue
		}
		offset, exact := r.offset(step)
		if step.Kind == access.Pointee || step.Kind == access.Contents && ownsElements(t) {
			target := r.pointee(l.place)
			l.through, l.inContainer = l.place, step.Kind == access.Contents
			l.manyObjects = l.manyObjects || l.several
			l.place, l.several, first = target.to, false, true
			offset, exact = offset.Add(target.offset), exact && !target.vague
		}
		if first {
			l.subscript, l.indexed = offset, exact
		}
		l.several = l.several || !exact || len(offset) > 0 || step.Kind == access.Element
		if first = false; t.Elem != nil {
			t = t.Elem
		} else {
			t = front.Basic(front.Unknown)
		}
	}
	return l
}

// ownsElements reports whether t is a library class that keeps its elements
// outside the object.
func ownsElements(t *front.Type) bool {
	return t.Kind == front.Record && t.Class.Model && t.Class.Name != "array" && t.Class.Name != "complex"
}

func (r *run) pointee(p *place) pointer {
	if target, ok := r.pointers[p]; ok {
		return target
	}
	return pointer{to: p.child(pointeeKey{})}
}

func (r *run) offset(step access.Step) (sum affine.Poly, exact bool) {
	for _, term := range step.Offset {
		value := r.integer(term.X)
		if term.Negative {
			value = value.Scale(-1)
		}
		sum = sum.Add(value)
	}
	return sum, !step.Vague && !sum.Has(affine.Opaque)
}

// integer returns the value of an expression.
func (r *run) integer(e front.Expr) affine.Poly {
	return r.space.Of(r.Unit, e, func(leaf front.Expr) affine.Poly {
		l := r.locate(access.Place(leaf))
		if call, ok := front.Unparen(leaf).(*front.Call); ok && call.Func != nil && call.Func.Model && call.Func.Name == "size" {
			if member, ok := call.Fun.(*front.Member); ok && !member.Arrow {
				if l = r.locate(access.Place(member.X)); l.place != nil {
					l.place = l.place.child("size")
				}
			}
		}
		if l.place == nil || l.several || l.manyObjects || l.place.wild || !leaf.Type().IsInteger() {
			return r.space.New(affine.Opaque, "?").Poly()
		}
		value, ok := r.integers[l.place]
		if !ok {
			value = r.space.New(affine.Param, r.Text(leaf)).Poly()
			r.putInteger(l.place, value)
		}
		return value
	})
}

func (r *run) setInteger(p *place, value affine.Poly) {
	if value.Has(affine.Opaque) {
		r.dropInteger(p)
	} else {
		r.putInteger(p, value)
	}
}

// overwrite drops the values of the integers and pointers in p. Unless they
// were plainly assigned, a pointer may still point to the same memory.
func (r *run) overwrite(p *place, assigned bool) {
	r.dropInteger(p)
	old, bound := r.pointers[p]
	for _, child := range p.children {
		if child.indirect {
			bound = true
		} else {
			r.overwrite(child, assigned)
		}
	}
	if bound && (p.variable == nil || !p.variable.Type.IsReference()) {
		if !assigned && old.to != nil {
			r.forget(old.to)
		}
		r.putPointer(p, pointer{to: &place{name: p.name}})
	}
}

// pointerValue evaluates an expression of pointer or array type.
func (r *run) pointerValue(e front.Expr, name string) pointer {
	bare := withoutCasts(e)
	if made, ok := bare.(*front.New); ok && runsConstructor(made.Init) {
		bare = made.Init
	}
	if bytes, ok := r.allocation(bare); ok && r.kernel == nil {
		return pointer{to: &place{origin: own, name: name, bytes: bytes, made: bare.Pos()}}
	}
	if result, ok := r.frame.results[bare]; ok {
		return result
	}
	if l := r.locate(access.Target(e)); l.place != nil {
		if l.manyObjects {
			r.giveUp(l.place)
		} else if r.kernel != nil && l.through == nil && r.object(r.holder(l.place)).presence != present {
			return pointer{to: &place{name: name}} // it points to a private copy
		}
		return pointer{l.place, l.subscript, !l.indexed && l.several || l.subscript.Has(affine.Counter) || l.place.container() != nil && l.several}
	}
	r.giveUpPointersIn(e)
	return pointer{to: &place{name: name}}
}

// giveUpPointersIn stops following all that e may hand on a pointer to.
func (r *run) giveUpPointersIn(e front.Expr) {
	front.Inspect(e, func(n front.Node) bool {
		part, ok := n.(front.Expr)
		if !ok || part.Type().IsArithmetic() && !isCast(part) {
			return false
		}
		if part.Type().Decayed().Kind == front.Pointer {
			if p := r.locate(access.Target(part)).place; p != nil {
				r.giveUp(p)
				return false
			}
		}
		if p := r.locate(access.Place(part)).place; p != nil && holdsPointers(part.Type()) {
			r.giveUp(p)
			return false
		}
		return true
	})
}

// runsConstructor reports whether an initialiser runs code of the project's.
func runsConstructor(init front.Expr) bool {
	made, ok := init.(*front.Construct)
	return ok && made.Type().Kind == front.Record && (made.Func == nil || !made.Func.Trivial && !made.Func.Model)
}

func isCast(e front.Expr) bool {
	_, is := e.(*front.Cast)
	return is
}

func withoutCasts(e front.Expr) front.Expr {
	for {
		cast, ok := front.Unparen(e).(*front.Cast)
		if !ok || cast.Func != nil {
			return front.Unparen(e)
		}
		e = cast.X
	}
}

// holdsPointers reports whether an object of type t may lead to other memory.
func holdsPointers(t *front.Type) bool {
	if t = t.Element(); t.Kind != front.Record {
		return !t.IsArithmetic() && t.Kind != front.Enumeration
	}
	if t.Class.Model {
		return ownsElements(t)
	}
	for _, field := range t.Class.Fields {
		if holdsPointers(field.Type) {
			return true
		}
	}
	return t.Class.Partial || len(t.Class.Bases) > 0
}

// allocation reports whether e allocates ordinary host memory, and how many
// bytes if that is known.
func (r *run) allocation(e front.Expr) (bytes affine.Poly, ok bool) {
	switch e := e.(type) {
	case *front.New:
		if e.Func != nil || len(e.Placement) > 0 || e.Type().Kind != front.Pointer {
			return nil, false
		}
		if size, known := r.SizeOf(e.Type().Elem); known && e.Count != nil {
			bytes = r.integer(e.Count).Scale(size)
		}
	case *front.Call:
		switch name := libraryName(e.Func); {
		case name == "malloc" && len(e.Args) == 1:
			bytes = r.integer(e.Args[0])
		case name == "calloc" && len(e.Args) == 2:
			bytes = r.integer(e.Args[0]).Mul(r.integer(e.Args[1]))
		case (name == "aligned_alloc" || name == "memalign") && len(e.Args) == 2:
			bytes = r.integer(e.Args[1])
		default:
			return nil, false
		}
	default:
		return nil, false
	}
	if bytes.Has(affine.Opaque) {
		bytes = nil
	}
	return bytes, true
}

// allocateInto follows posix_memalign(&p, alignment, bytes).
func (r *run) allocateInto(call front.Expr) {
	_, _, args := calls.Operands(call)
	if len(args) != 3 {
		return
	}
	if l := r.locate(access.Target(withoutCasts(args[0]))); l.place != nil && !l.several && !l.manyObjects {
		memory := &place{origin: own, name: l.place.name, made: call.Pos()}
		if bytes := r.integer(args[2]); !bytes.Has(affine.Opaque) {
			memory.bytes = bytes
		}
		r.putPointer(l.place, pointer{to: memory})
	}
}

func libraryName(f *front.Func) string {
	if f == nil || !f.Model {
		return ""
	}
	return f.Name
}

// assign gives a location the value of e, if that is an integer or a pointer.
func (r *run) assign(l location, t *front.Type, e front.Expr) {
	several := l.several || l.manyObjects
	switch {
	case t.IsInteger() && !several:
		r.setInteger(l.place, r.integer(e))
	case t.Kind == front.Pointer && !several:
		r.putPointer(l.place, r.pointerValue(e, l.place.name))
	case t.Kind == front.Pointer:
		rows := l.place.child(pointeeKey{})
		if _, fresh := r.allocation(withoutCasts(e)); fresh && rows.origin == elsewhere {
			rows.origin = own
		} else if !fresh {
			r.giveUp(rows)
			r.giveUpPointersIn(e)
		}
	case holdsPointers(t):
		r.giveUpPointersIn(e)
		r.overwrite(l.place, true)
	default:
		r.overwrite(l.place, true)
	}
}

// replace gives a variable a new place, for another call or iteration.
func (r *run) replace(v *front.Var, p *place) {
	if old := r.roots[v]; old != nil {
		r.dropInteger(old)
	}
	r.roots[v] = p
}

// declare makes a local variable anew.
func (r *run) declare(v *front.Var) {
	if !v.Automatic() {
		return
	}
	p := &place{origin: own, name: v.Name, variable: v, made: v.Pos}
	t := v.Type
	if size, known := r.SizeOf(t); known && t.Kind == front.Array {
		p.bytes = affine.Const(size)
	} else if t.Kind == front.Array && t.LenExpr != nil {
		if size, known := r.SizeOf(t.Elem); known && !r.integer(t.LenExpr).Has(affine.Opaque) {
			p.bytes = r.integer(t.LenExpr).Scale(size)
		}
	}
	if old := r.roots[v]; old != nil {
		delete(r.objects, old)
		r.dropPointer(old)
	}
	r.replace(v, p)
	switch {
	case r.table.DeviceDeclaration(v) != nil:
		p.wild = true
	case v.Init == nil:
	case t.IsReference():
		r.bind(p, v.Init)
	case r.frame.results[v.Init].to != nil && t.Kind == front.Record:
		r.putPointer(p, r.frame.results[v.Init])
	default:
		if f := front.Callee(v.Init); t.Element().Kind == front.Record && f != nil && (r.activeFuncs[f] || r.effects.Func(f).Unknown) {
			p.origin = elsewhere
		}
		r.assign(location{place: p}, t, v.Init)
		if ownsElements(t) && t.Class.Name == "vector" && usesOrdinaryMemory(t.Class) {
			p.child(pointeeKey{}).origin = own
		}
	}
}

// usesOrdinaryMemory reports whether a container has no allocator of the project's.
func usesOrdinaryMemory(container *front.Class) bool {
	args := container.TemplateArgs
	return len(args) == 1 || len(args) == 2 && args[1].Type != nil && args[1].Type.Kind == front.Record && args[1].Type.Class.Name == "allocator"
}

// bind makes the reference at p another name for what e names.
func (r *run) bind(p *place, e front.Expr) {
	l := r.locate(access.Place(e))
	if l.place == nil {
		r.giveUpPointersIn(e)
		l.place = &place{name: p.name}
	}
	r.putPointer(p, pointer{to: l.place, vague: l.several || l.manyObjects})
}
