package threads

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// holders says what kind of memory a unit keeps in its global pointers and
// pointer members. One function often allocates what another uses or frees,
// with no caller in the unit to join them.
type holders map[*front.Var]*symex.Object

// findHolders lists the pointers that are only ever given null or a new
// allocation of one kind.
func findHolders(u *front.Unit) holders {
	s := holderScan{holders: holders{}, mixed: map[*front.Var]bool{}, allocating: map[front.Node]bool{}}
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

// onGPU reports whether n names a holder of memory from the GPU runtime.
func (h holders) onGPU(n front.Node) bool {
	e, ok := n.(front.Expr)
	if !ok || len(h) == 0 {
		return false
	}
	held := h[front.VarOf(e)]
	return held != nil && held.Storage >= ir.Pinned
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
	holders    holders
	mixed      map[*front.Var]bool
	allocating map[front.Node]bool // the &p of each allocation
}

// pointerVar returns the global or member pointer that e names, or nil.
func pointerVar(e front.Expr) *front.Var {
	v := front.VarOf(front.Uncast(e))
	if member, ok := front.Uncast(e).(*front.Member); ok {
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
		if storage, _ := ir.Allocates(n.Func); ir.Pinned <= storage && storage <= ir.Managed && len(n.Args) > 0 {
			if address, ok := front.Uncast(n.Args[0]).(*front.Unary); ok && address.Op == "&" {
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
	switch e := front.Uncast(value).(type) {
	case *front.Literal:
		if e.Kind != front.StringLiteral {
			return
		}
	case *front.New:
		if len(e.Placement) == 0 && (e.Func == nil || e.Func.Model) {
			s.hold(v, ir.New, e)
			return
		}
	case *front.Call:
		if storage, _ := ir.Allocates(e.Func); storage == ir.Malloc {
			s.hold(v, ir.Malloc, e)
			return
		}
	}
	s.mixed[v] = true
}

func (s *holderScan) hold(v *front.Var, storage ir.Storage, at front.Node) {
	switch held := s.holders[v]; {
	case v == nil:
	case held == nil:
		s.holders[v] = &symex.Object{Storage: storage, Node: at}
	case held.Storage != storage:
		s.mixed[v] = true
	}
}
