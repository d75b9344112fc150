package cudafeature

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkLambdas(u *unit.Reading, info *targets.Info) {
	for _, body := range u.Funcs {
		if body.Kind != front.LambdaBody || body.Class() == nil || body.Class().Lambda == nil || body.Space == front.UnknownSpace || gpurule.InfersSpaces(u) {
			continue
		}
		switch lambda, fn := body.Class().Lambda, gpurule.Enclosing(body); {
		case gpurule.IsClang(u):
			checkReferences(u, info, body, lambda)
		case lambda.Func != body: // an instance of a generic lambda
		case body.Written != front.NoSpace && gpurule.Lacks(&u.Options, u.Options.ExtendedLambda):
			u.Errorf(lambda.Pos(), "nvcc lets a lambda name its execution space only with --extended-lambda")
		case isExtended(u, fn, lambda):
			checkCaptures(u, lambda)
			checkSurroundings(u, fn, lambda)
		}
	}
}

// checkReferences applies Clang's rule: code that runs on the device has no reference into a host function's frame.
func checkReferences(u *unit.Reading, info *targets.Info, body *front.Func, lambda *front.Lambda) {
	if !gpurule.ClangObjects(info, body, front.DeviceSide) {
		return
	}
	for _, capture := range lambda.Captures {
		v := capture.Var
		if !capture.ByRef || v == nil || v.Func() == nil || v.Func().Space != front.Host || !gpurule.SpaceIsSure(u, v.Func()) {
			continue
		}
		if isValueOnly(u, capture) || copiedAround(gpurule.Enclosing(body), v) {
			continue
		}
		finding := u.Errorf(capture.Pos, "a lambda that runs on the device captures host variable '%s' by reference", v.Name).
			Notef(v.Pos, "'%s' lives on the host's stack; capture it by value", v.Name)
		gpurule.Chain(finding, info, body, front.DeviceSide)
	}
}

// isValueOnly reports whether a capture may stand for a constant, which is used without being captured.
func isValueOnly(u *unit.Reading, capture *front.Capture) bool {
	v := capture.Var
	return capture.Implicit && (v.Constexpr || v.Type.IsConst() && v.Kind == front.Local && v.Init != nil && u.Eval(v.Init).Constant != front.No)
}

// copiedAround reports whether fn, or a lambda around it, has its own copy of v.
func copiedAround(fn *front.Func, v *front.Var) bool {
	for ; fn != nil && fn.Kind == front.LambdaBody && fn != v.Func(); fn = gpurule.Enclosing(fn) {
		if closure := fn.Class(); closure != nil && closure.Lambda != nil {
			for _, capture := range closure.Lambda.Captures {
				if capture.Var == v && !capture.ByRef {
					return true
				}
			}
		}
	}
	return false
}

// isExtended reports whether nvcc treats a lambda of fn as extended: it is marked __device__, and host code makes it.
func isExtended(u *unit.Reading, fn *front.Func, lambda *front.Lambda) bool {
	if lambda.Func.Written != front.Device && lambda.Func.Written != front.HostDevice {
		return false
	}
	for fn != nil && fn.Kind == front.LambdaBody && fn.Written == front.NoSpace && fn.Space != front.UnknownSpace {
		fn = gpurule.Enclosing(fn)
	}
	return fn != nil && spaces.SidesOf(fn.Space)&front.HostSide != 0 && gpurule.SpaceIsSure(u, fn)
}

func checkCaptures(u *unit.Reading, lambda *front.Lambda) {
	if lambda.Default == "&" {
		u.Errorf(lambda.Pos(), "a __device__ lambda of host code cannot capture by reference: write [=]")
	}
	for _, capture := range lambda.Captures {
		v := capture.Var
		switch {
		case v == nil || isValueOnly(u, capture):
		case capture.ByRef:
			if !capture.Implicit {
				u.Errorf(capture.Pos, "a __device__ lambda of host code cannot capture '%s' by reference", v.Name)
			}
		case capture.Init != nil && lambda.Func.Written == front.HostDevice:
			u.Errorf(capture.Pos, "nvcc does not let a __host__ __device__ lambda initialise its capture '%s'", v.Name)
		case capture.Implicit && inConstexprIf(lambda.Func, capture.Pos):
			u.Errorf(capture.Pos, "nvcc does not let a __device__ lambda first use '%s' inside if constexpr: name it in the capture list", v.Name)
		default:
			if culprit, why := gpurule.Unnameable(v.Type); culprit != nil {
				u.Errorf(capture.Pos, "nvcc does not let a __device__ lambda capture '%s', whose type %s", v.Name, why).
					Notef(culprit.Pos, "the type is declared here")
			}
		}
	}
}

func inConstexprIf(fn *front.Func, pos front.Pos) (inside bool) {
	front.InspectFunc(fn, func(n front.Node) bool {
		if branch, ok := n.(*front.If); ok && branch.Constexpr && branch.Contains(pos) && pos.Token() > branch.Cond.End().Token() {
			inside = true
		}
		return !inside
	})
	return inside
}

// checkSurroundings applies the rules that follow from nvcc naming a lambda by the address of the function around it.
func checkSurroundings(u *unit.Reading, fn *front.Func, lambda *front.Lambda) {
	refuse := func(where string) {
		u.Errorf(lambda.Pos(), "nvcc does not let a __device__ lambda be defined in %s", where)
	}
	if lambda.Func.Written == front.HostDevice && isGeneric(lambda.Func) {
		u.Errorf(lambda.Pos(), "nvcc does not let a __host__ __device__ lambda of host code have auto parameters")
	}
	if lambda.Func.Constexpr {
		u.Errorf(lambda.Pos(), "nvcc does not let a __device__ lambda of host code be constexpr")
	}
	for ; fn.Kind == front.LambdaBody; fn = gpurule.Enclosing(fn) {
		if fn.Written != front.NoSpace && fn.Written != front.Host {
			refuse("another __device__ lambda of host code")
			return
		}
		if isGeneric(fn) {
			refuse("a lambda with auto parameters")
			return
		}
		if gpurule.Enclosing(fn) == nil {
			return
		}
	}
	switch class := fn.Class(); {
	case fn.Kind == front.Constructor:
		refuse("a constructor")
	case fn.Kind == front.Destructor:
		refuse("a destructor")
	case class != nil && fn.Access != front.Public:
		refuse("'" + gpurule.Name(fn) + "', which is private or protected")
	case fn.Deduced:
		refuse("'" + gpurule.Name(fn) + "', whose result type is deduced")
	case class != nil && class.Func() != nil:
		refuse("a member of a local class")
	}
	for _, arg := range fn.TemplateArgs {
		if arg.Type == nil {
			continue
		}
		if culprit, why := gpurule.Unnameable(arg.Type); culprit != nil {
			refuse("an instance of '" + gpurule.Name(fn) + "' for a type that " + why)
			return
		}
	}
}

// isGeneric reports whether a lambda's call operator is itself a template.
func isGeneric(fn *front.Func) bool {
	outer := gpurule.Enclosing(fn)
	return fn.Templated && outer != nil && !outer.Templated
}
