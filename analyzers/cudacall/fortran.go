package cudacall

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.GPU != front.CUDA {
		return
	}
	for _, f := range u.Funcs {
		if f.Space != front.UnknownSpace {
			fortranCalls{u, f}.walk(f.Body, f.Space)
		}
	}
}

type fortranCalls struct {
	u      *unit.Reading
	caller *front.Func
}

// walk checks the calls in code that runs in a space.
func (c fortranCalls) walk(code front.Stmt, space front.Space) {
	front.Inspect(code, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.KernelLoop:
			c.walk(n.Body, front.Device)
			return false
		case *front.Directive, *front.DoConcurrent:
			return space != front.Host // these may put their code or their data on the device
		case *front.Call:
			if n.Func != nil && !n.Func.Has(front.ImplicitInterface|front.StatementFunction) {
				c.sides(n, space)
				c.arguments(n, space)
			}
		}
		return true
	})
}

// othersMayDecide reports whether a directive that this reading lacks may put an object on the device.
func (c fortranCalls) othersMayDecide(object front.Object) bool {
	u := c.u
	return len(sharing.Of(u).Declarations(object)) > 0 || u.LeftOut(object.Declared().Name) ||
		slices.ContainsFunc(u.Pragmas, func(p front.Pragma) bool { return strings.HasPrefix(strings.ToLower(p.Text[1:]), "$acc") })
}

func (c fortranCalls) sides(call *front.Call, space front.Space) {
	u, callee := c.u, call.Func
	onDevice := space == front.Device || space == front.Kernel
	switch {
	case callee == c.caller && onDevice && callee.Space == front.Device && !callee.Has(front.Recursive):
		u.Errorf(call.Pos(), "'%s' runs on the device and is not recursive, so it cannot call itself", callee.Name)
	case onDevice && callee.Space == front.Host && !c.othersMayDecide(callee) && !u.LeftOut("attributes") && u.Options.Directives != front.OpenMP:
		u.Errorf(call.Pos(), "device code cannot call '%s', which runs on the host; give it attributes(device)", callee.Name).Notef(callee.Pos, "it is declared here")
	case space == front.Host && callee.Space == front.Device && !c.othersMayDecide(c.caller) && !u.LeftOut("attributes"):
		u.Errorf(call.Pos(), "host code cannot call '%s', which runs only on the device", callee.Name).Notef(callee.Pos, "it is declared here")
	}
}

// arguments checks what the host passes for a dummy argument that is on the device.
func (c fortranCalls) arguments(call *front.Call, space front.Space) {
	u, callee := c.u, call.Func
	if space != front.Host || u.Options.UnifiedMemory || callee.Model {
		return
	}
	for i, actual := range call.Actuals() {
		if i >= len(callee.Params) || actual == nil {
			continue
		}
		param := callee.Params[i]
		wantsDevice := param.Has(front.CUDADevice) || callee.Space == front.Kernel && !param.Has(front.CUDAData|front.ByValue) && param.Type.Kind != front.Function
		switch {
		case !wantsDevice || param.Has(front.IgnoresDevice):
		case c.onHost(actual):
			u.Errorf(actual.Pos(), "'%s' is in the host's memory, but the dummy argument '%s' of '%s' is in the device's", u.Text(actual), param.Name, callee.Name).
				Notef(param.Pos, "the dummy argument is declared here")
		case param.Type.HasForm(front.AssumedShape) && firstDimensionHasGaps(u, actual):
			u.Errorf(actual.Pos(), "the elements of '%s' do not lie side by side in its first dimension, as the device array '%s' needs", u.Text(actual), param.Name)
		}
	}
}

// onHost reports whether an actual argument is surely in the host's memory.
func (c fortranCalls) onHost(actual front.Expr) bool {
	if _, literal := actual.(*front.Literal); literal {
		return true
	}
	v, last := front.BaseVar(actual), fortranitem.Last(actual)
	if v == nil || last == nil || v.Has(front.CUDAData&^front.CUDAPinned) || v != last || v.Constexpr || v.Fortran.CrayPointer != nil {
		return false
	}
	return !fortranitem.IsDoubtful(c.u.Unit, v) && !c.u.Incomplete && !c.othersMayDecide(v)
}

func firstDimensionHasGaps(u *unit.Reading, actual front.Expr) bool {
	if part, ok := actual.(*front.Inquiry); ok {
		return part.X.Type().Kind == front.Array
	}
	ref, ok := actual.(*front.ArrayRef)
	if !ok || len(ref.Subscripts) == 0 {
		return false
	}
	for t := range fortranitem.Triplets(actual) {
		if extent, known := fortranitem.Extent(u.Unit, t); known && extent == 0 {
			return false
		}
	}
	first, isTriplet := ref.Subscripts[0].(*front.Triplet)
	if !isTriplet {
		return false
	}
	extent, known := fortranitem.Extent(u.Unit, first)
	stride, _ := fortranitem.Stride(u.Unit, first)
	return known && extent > 1 && stride != 1
}
