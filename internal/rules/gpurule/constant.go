package gpurule

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Obstacle is a part of an initialiser that needs code to run when the program starts.
type Obstacle struct {
	Pos front.Pos
	Why string
}

// maxDepth bounds the search through members and other variables' initialisers.
const maxDepth = 16

// Dynamic returns a proof that an initialiser is not constant on the device, or nil.
func Dynamic(u *unit.Reading, init front.Expr) *Obstacle {
	s := search{Reading: u, seen: map[front.Object]bool{}}
	s.value(init, 0)
	return s.found
}

type search struct {
	*unit.Reading
	seen  map[front.Object]bool
	found *Obstacle
}

func (s *search) fail(pos front.Pos, why string) {
	if s.found == nil {
		s.found = &Obstacle{pos, why}
	}
}

// first reports whether the search should look into an object now.
func (s *search) first(object front.Object, depth int) bool {
	again := s.seen[object]
	s.seen[object] = true
	return !again && depth < maxDepth
}

// value looks at an expression whose value is used.
func (s *search) value(e front.Expr, depth int) {
	front.Inspect(e, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Conditional:
			s.value(n.Cond, depth)
			return false
		case *front.Binary:
			if n.Op == "&&" || n.Op == "||" {
				s.value(n.X, depth)
				return false
			}
		case *front.New:
			s.fail(n.Pos(), "it allocates memory")
		case *front.Unary:
			if n.Op == "&" && n.Func == nil {
				s.address(n.X)
				return false
			}
		case *front.Index, *front.Member:
			// The resolver does not say where an lvalue is read, so parts of objects pass.
			return false
		case *front.Ident:
			s.variable(n, depth)
		case *front.Call:
			if n.Func == nil {
				return false
			}
		}
		fn := front.Callee(n)
		if fn != nil {
			s.call(fn, n, depth)
		}
		return s.found == nil && (fn == nil || !slices.ContainsFunc(fn.Type.Params, (*front.Type).IsReference))
	})
}

func (s *search) variable(name *front.Ident, depth int) {
	v, ok := name.Object.(*front.Var)
	switch {
	case !ok || v.Model || !v.Type.Known() || v.Type.IsReference() || v.Type.Kind == front.Record:
	case v.Type.Kind == front.Array:
		s.address(name)
	case !v.Type.IsConst() && !v.Constexpr || v.Kind == front.Param:
		s.fail(name.Pos(), "it reads the variable '"+v.Name+"'")
	case v.Init != nil && !v.Constexpr && s.first(v, depth):
		s.value(v.Init, depth+1)
	}
}

// address looks at an lvalue whose address is used.
func (s *search) address(e front.Expr) {
	v := front.VarOf(e)
	switch {
	case v == nil || v.Model || v.Kind == front.Field || v.Kind == front.Local || IsTexture(v.Type) || !v.Type.Known():
	case v.Memory == front.SharedMemory || v.Memory == front.ManagedMemory:
		s.fail(e.Pos(), "the address of "+spaces.MemoryName(v.Memory)+" variable '"+v.Name+"' is not known before the program runs")
	case v.Memory == front.OrdinaryMemory && !v.Type.IsConst() && !v.Constexpr:
		s.fail(e.Pos(), "host variable '"+v.Name+"' has no address on the device")
	}
}

func (s *search) call(fn *front.Func, n front.Node, depth int) {
	_, isCall := n.(*front.Call)
	switch {
	case fn.Constexpr || fn.Trivial || fn.Kind == front.LambdaBody || fn.Space == front.UnknownSpace:
	case fn.Model:
		// Compilers fold many library functions, but nvcc none that makes a vector or a half.
		if isCall && !IsClang(s.Reading) && fn.Type.Elem.Kind == front.Record {
			s.fail(n.Pos(), "it calls '"+Name(fn)+"', which is not constexpr")
		}
	case !Generated(fn):
		s.fail(n.Pos(), "it calls '"+Name(fn)+"', which is not constexpr")
	case fn.Kind == front.Constructor && s.first(fn, depth):
		s.generatedConstructor(fn, n, depth)
	}
}

func (s *search) generatedConstructor(fn *front.Func, n front.Node, depth int) {
	class := fn.Class()
	if hasVirtualBase(class) {
		s.fail(n.Pos(), "'"+class.Name+"' has a virtual base")
	}
	for _, part := range fn.Parts {
		s.call(part, n, depth+1)
	}
	if len(fn.Params) > 0 {
		return
	}
	lenient := IsClang(s.Reading) && (s.Options.Standard == 0 || s.Options.Standard >= 2020)
	for _, field := range class.Fields {
		s.value(field.Init, depth+1)
		if class.Polymorphic && field.Init == nil && field.Type.Element().IsScalar() && !lenient {
			s.fail(n.Pos(), "'"+class.Name+"' has virtual functions and leaves '"+field.Name+"' without a value")
		}
	}
}

func hasVirtualBase(class *front.Class) bool {
	return slices.ContainsFunc(class.Bases, func(base front.Base) bool { return base.Virtual })
}

// NotEmpty returns fn or a constructor or destructor that it calls, if that one
// is known to do something. CUDA lets only empty ones stand for a variable in
// the GPU's memory, because they are never run.
func NotEmpty(u *unit.Reading, fn *front.Func) *front.Func { return notEmpty(u, fn, 0) }

func notEmpty(u *unit.Reading, fn *front.Func, depth int) *front.Func {
	if fn == nil || fn.Trivial || fn.Model || fn.Space == front.UnknownSpace || depth > maxDepth {
		return nil
	}
	class := fn.Class()
	if class.Polymorphic || hasVirtualBase(class) || !fn.Defined && !fn.Implicit && !u.Incomplete {
		return fn
	}
	isEmpty := func(s front.Stmt) bool { _, ok := s.(*front.Empty); return ok }
	if fn.Body != nil && slices.ContainsFunc(fn.Body.Stmts, func(s front.Stmt) bool { return !isEmpty(s) }) {
		return fn
	}
	parts := slices.Clone(fn.Parts)
	for _, init := range fn.Inits {
		construct, ok := init.Init.(*front.Construct)
		if init.Init != nil && (!ok || len(construct.Args) > 0 || construct.T.IsScalar()) {
			return fn
		} else if ok {
			parts = append(parts, construct.Func)
		}
	}
	hasDefault := func(field *front.Var) bool {
		construct, ok := field.Init.(*front.Construct)
		return field.Init != nil && !(ok && len(construct.Args) == 0)
	}
	if fn.Kind == front.Constructor && slices.ContainsFunc(class.Fields, hasDefault) {
		return fn
	}
	for _, part := range parts {
		if culprit := notEmpty(u, part, depth+1); culprit != nil && !class.Union {
			return culprit
		}
	}
	return nil
}

// IsTexture reports whether t is a texture or surface reference, which both sides can name.
func IsTexture(t *front.Type) bool {
	class := t.Element().Class
	return class != nil && (class.Model && (class.Name == "texture" || class.Name == "surface") ||
		class.Attr("device_builtin_texture_type") != nil || class.Attr("device_builtin_surface_type") != nil)
}
