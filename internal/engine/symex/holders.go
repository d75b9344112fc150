package symex

import "github.com/hpcvet/hpcvet/front"

// Holders says what kind of memory a unit keeps in its global pointers and
// pointer members. One function often allocates what another uses or frees,
// with no caller in the unit to join them.
type Holders map[*front.Var]*Object

// FindHolders lists the pointers that are only ever given null or a new
// allocation of one kind.
func FindHolders(u *front.Unit) Holders {
	s := holderScan{holders: Holders{}, mixed: map[*front.Var]bool{}, allocating: map[front.Node]bool{}}
	for _, v := range u.Vars {
		s.assign(v, v.Init)
	}
	for _, fn := range u.Funcs {
		if !fn.Templated && fn.Space != front.Device && fn.Space != front.Kernel {
			front.InspectFunc(fn, s.visit)
		}
	}
	for v := range s.holders {
		if s.mixed[v] || v.Extern || v.Kind == front.Field && !seesAllOf(v.Class()) {
			delete(s.holders, v)
		}
	}
	return s.holders
}

// OnGPU reports whether n names a holder of memory from the GPU runtime.
func (h Holders) OnGPU(n front.Node) bool {
	e, ok := n.(front.Expr)
	if !ok || len(h) == 0 {
		return false
	}
	held := h[front.VarOf(e)]
	return held != nil && held.Storage >= Pinned
}

// seesAllOf reports whether the unit defines every member function of a class
// that looks after its members: it has a constructor or a destructor.
func seesAllOf(class *front.Class) bool {
	constructed := false
	for _, method := range class.Methods {
		if !method.Defined && !method.Implicit && !method.Deleted && !method.Defaulted && !method.Pure {
			return false
		}
		constructed = constructed || (method.Kind == front.Constructor || method.Kind == front.Destructor) && !method.Implicit
	}
	return constructed
}

type holderScan struct {
	holders    Holders
	mixed      map[*front.Var]bool
	allocating map[front.Node]bool // the &p of each allocation
}

// Uncast returns e without the casts and parentheses around it.
func Uncast(e front.Expr) front.Expr {
	for {
		cast, ok := front.Unparen(e).(*front.Cast)
		if !ok {
			return front.Unparen(e)
		}
		e = cast.X
	}
}

// pointerVar returns the global or member pointer that e names, or nil.
func pointerVar(e front.Expr) *front.Var {
	v := front.VarOf(Uncast(e))
	if member, ok := Uncast(e).(*front.Member); ok {
		v, _ = member.Object.(*front.Var)
	}
	if v == nil || v.Automatic() || v.Type.Kind != front.Pointer {
		return nil
	}
	return v
}

func (s *holderScan) visit(n front.Node) bool {
	switch n := n.(type) {
	case *front.MemberInit:
		s.assign(n.Field, n.Init)
	case *front.Binary:
		if n.Op == "=" {
			s.assign(pointerVar(n.X), n.Y)
		}
	case *front.Unary:
		if n.Op == "&" && !s.allocating[n] {
			s.mixed[pointerVar(n.X)] = true
		}
	case *front.Call:
		if storage, _ := allocation(Runtime(n.Func)); storage != Elsewhere && storage != Handle && len(n.Args) > 0 {
			if address, ok := Uncast(n.Args[0]).(*front.Unary); ok && address.Op == "&" {
				s.allocating[address] = true
				s.hold(pointerVar(address.X), storage, n)
			}
		}
		for i, arg := range n.Args {
			if n.Func == nil || i < len(n.Func.Params) && n.Func.Params[i].Type.IsReference() && !n.Func.Params[i].Type.Elem.IsConst() {
				s.mixed[pointerVar(arg)] = true
			}
		}
	}
	return true
}

func (s *holderScan) assign(v *front.Var, value front.Expr) {
	if v == nil || value == nil || v.Type.Kind != front.Pointer {
		return
	}
	switch e := Uncast(value).(type) {
	case *front.Literal:
		if e.Kind != front.StringLiteral {
			return
		}
	case *front.New:
		if len(e.Placement) == 0 && (e.Func == nil || e.Func.Model) {
			s.hold(v, New, e)
			return
		}
	case *front.Call:
		if e.Func != nil && e.Func.Model && (e.Func.Name == "malloc" || e.Func.Name == "calloc") {
			s.hold(v, Malloc, e)
			return
		}
	}
	s.mixed[v] = true
}

func (s *holderScan) hold(v *front.Var, storage Storage, at front.Node) {
	switch held := s.holders[v]; {
	case v == nil:
	case held == nil:
		s.holders[v] = &Object{Storage: storage, Node: at}
	case held.Storage != storage:
		s.mixed[v] = true
	}
}

// held gives a pointer that was loaded from a holder its kind of memory.
func (x *executor) held(pointer *Term) *Term {
	if x.device || pointer.Object != nil || !pointer.Pointer {
		return pointer
	}
	var v *front.Var
	switch {
	case pointer.Op == Load && pointer.X.Op == Address:
		v = pointer.X.Object.Var
	case pointer.Op == Field && pointer.X.Op == Load && pointer.X.X.Var == This:
		v = pointer.Var
	}
	if kind := x.host.Holders[v]; kind != nil {
		pointer.Object = &Object{Storage: kind.Storage, Node: kind.Node}
	}
	return pointer
}
