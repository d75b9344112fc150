package cudadeclare

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// maxParameterBytes is what CUDA 12.1 and later can pass to a kernel.
const maxParameterBytes = 32764

func checkKernels(u *unit.Reading, _ *targets.Info) {
	for _, fn := range u.Funcs {
		if fn.Space == front.UnknownSpace {
			continue
		}
		isKernel := fn.Attr("global") != nil || fn.Space == front.Kernel
		if isKernel {
			checkKind(u, fn)
			checkSignature(u, fn)
		}
		checkGridConstants(u, fn, isKernel)
		for _, attr := range fn.Attrs {
			if attr.Name == "launch_bounds" {
				checkBounds(u, fn, attr, isKernel)
			}
		}
	}
}

// onlyNVCC returns the level of what nvcc alone rejects.
func onlyNVCC(u *unit.Reading) unit.Level { return gpurule.Level(u, unit.Error, unit.Silent) }

func checkKind(u *unit.Reading, fn *front.Func) {
	name := gpurule.Name(fn)
	switch {
	case fn.Kind == front.LambdaBody:
		u.Errorf(fn.Pos, "a lambda cannot be a kernel")
	case fn.IsMethod():
		u.Errorf(fn.Pos, "kernel '%s' cannot be a non-static member function", name)
	case fn.Class() != nil:
		u.Reportf(onlyNVCC(u), fn.Pos, "nvcc does not let kernel '%s' be a member function, even a static one", name)
	case isOperator(fn):
		u.Reportf(onlyNVCC(u), fn.Pos, "nvcc does not let an operator be a kernel")
	case fn.Constexpr:
		u.Reportf(onlyNVCC(u), fn.Pos, "nvcc does not let kernel '%s' be constexpr", name)
	case fn.Name == "main" && fn.Parent == nil:
		u.Errorf(fn.Pos, "main cannot be a kernel")
	}
	for _, decl := range fn.Decls {
		for _, other := range []string{"host", "device"} {
			if attr := gpurule.Attr(decl.Attrs, other); attr != nil && gpurule.Attr(decl.Attrs, "global") != nil {
				u.Errorf(attr.Pos(), "'%s' cannot be both __global__ and __%s__", name, other)
			}
		}
	}
}

func isOperator(fn *front.Func) bool {
	rest, ok := strings.CutPrefix(fn.Name, "operator")
	return ok && strings.ContainsAny(rest, "+-*/%^&|~!=<>,([ ")
}

func checkSignature(u *unit.Reading, fn *front.Func) {
	name := gpurule.Name(fn)
	if result := fn.Type.Elem; result.Known() && result.Kind != front.Void && !gpurule.ResultIsJudgedAtLaunch(u, fn) {
		u.Errorf(fn.Pos, "kernel '%s' must return void, not '%s'", name, result)
	}
	if fn.Deduced && fn.Kind != front.LambdaBody {
		u.Reportf(onlyNVCC(u), fn.Pos, "nvcc does not let the result of kernel '%s' be deduced: write void", name)
	}
	if fn.Type.Variadic {
		u.Errorf(fn.Pos, "kernel '%s' cannot take a variable number of arguments", name)
	}
	var bytes int64
	for _, param := range fn.Params {
		switch t := param.Type; {
		case t.Kind == front.RValueRef && t.Elem.Known():
			u.Reportf(onlyNVCC(u), param.Pos, "nvcc does not let kernel '%s' take an rvalue reference", name)
		case t.Kind == front.Record && t.Class.Model && t.Class.Name == "initializer_list",
			t.Alias != nil && t.Alias.Model && strings.HasSuffix(t.Alias.Name, "va_list"):
			u.Reportf(gpurule.Level(u, unit.Error, unit.Warning), param.Pos,
				"a parameter of kernel '%s' is a list whose elements stay on the host's stack", name)
		case !t.IsReference():
			size, _ := u.SizeOf(t)
			bytes += size
		}
	}
	if bytes > maxParameterBytes && fn.Defined && !fn.Templated && u.Options.GPU == front.CUDA {
		u.Errorf(fn.Pos, "the parameters of kernel '%s' take at least %d bytes, but only %d can be passed", name, bytes, maxParameterBytes)
	}
}

func checkGridConstants(u *unit.Reading, fn *front.Func, isKernel bool) {
	for _, param := range fn.Params {
		attr := param.Attr("grid_constant")
		switch {
		case attr == nil:
		case !isKernel:
			if gpurule.SpaceIsSure(u, fn) {
				u.Errorf(attr.Pos(), "__grid_constant__ belongs on a kernel's parameter, but '%s' is no kernel", gpurule.Name(fn))
			}
		case param.Type.IsReference():
			u.Errorf(attr.Pos(), "__grid_constant__ parameter '%s' cannot be a reference", param.Name)
		case param.Type.Known() && !param.Type.IsConst():
			u.Errorf(attr.Pos(), "__grid_constant__ parameter '%s' must be const", param.Name)
		}
	}
}

func checkBounds(u *unit.Reading, fn *front.Func, attr *front.Attr, isKernel bool) {
	if !isKernel && gpurule.SpaceIsSure(u, fn) {
		u.Reportf(gpurule.Level(u, unit.Error, unit.Warning), attr.Pos(), "__launch_bounds__ belongs on a kernel, but '%s' is none", gpurule.Name(fn))
	}
	if len(attr.Args) == 0 || len(attr.Args) > 3 {
		u.Errorf(attr.Pos(), "__launch_bounds__ takes one to three arguments, not %d", len(attr.Args))
	}
	for _, arg := range attr.Args {
		t, value := arg.Type(), u.Eval(arg)
		switch {
		case t.IsScalar() && !t.IsInteger() && t.Kind != front.Enumeration, t.IsInteger() && value.Constant == front.No:
			u.Errorf(arg.Pos(), "an argument of __launch_bounds__ must be an integer constant")
		case value.Known && value.Int < 0 && !t.IsUnsigned():
			u.Warnf(arg.Pos(), "a negative argument of __launch_bounds__ has no effect")
		}
	}
}
