// Package gpurule holds what the checks of CUDA's and HIP's execution spaces
// share: how the compilers differ in when they object, and how things are named.
package gpurule

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// IsClang reports whether the reading follows Clang's rules, as hipcc does. All others follow nvcc's.
func IsClang(u *unit.Reading) bool { return compilers.Of(u.Options.Compiler).Family == front.Clang }

// Level returns the level for the reading's compiler.
func Level(u *unit.Reading, nvcc, clang unit.Level) unit.Level {
	if IsClang(u) {
		return clang
	}
	return nvcc
}

// ResultIsJudgedAtLaunch reports whether fn is an instance of a kernel whose result depends on
// a template parameter. Clang looks at that only where it is launched.
func ResultIsJudgedAtLaunch(u *unit.Reading, fn *front.Func) bool {
	return IsClang(u) && fn.Pattern != nil && !fn.Pattern.Type.Elem.Known() && !fn.Deduced
}

// InfersSpaces reports whether the compiler builds any function and variable
// for the device when device code uses it, as nvc++ does.
func InfersSpaces(u *unit.Reading) bool { return u.Options.Compiler == front.NVHPC }

// Lacks reports whether the build is known not to have a flag, given whether
// the flag was seen. nvcc is assumed without being asked for, so only a whole
// compile command shows what it lacks.
func Lacks(o *front.Options, seen bool) bool {
	return !seen && (o.FlagsKnown || o.Compiler == front.Clang)
}

// ClangObjects reports whether Clang says so if fn holds something that one
// side cannot do: at once in a function of that side alone, and in a
// host-device function only when it is compiled for the side.
func ClangObjects(info *targets.Info, fn *front.Func, side front.Sides) bool {
	if fn.Space == front.HostDevice {
		return info.Needed(fn)&side != 0
	}
	return info.Runs(fn)&side != 0
}

// ImpliedByConstexpr reports whether fn runs on the device only because it is constexpr.
func ImpliedByConstexpr(fn *front.Func) bool {
	return fn.Constexpr && fn.Space == front.HostDevice && fn.Written != front.HostDevice && fn.Kind != front.LambdaBody
}

// Generated reports whether the compiler writes fn's body.
func Generated(fn *front.Func) bool { return fn.Implicit || fn.Defaulted && len(fn.Decls) <= 1 }

// SpaceIsSure reports whether no missing header can hold a declaration that gives fn another space.
func SpaceIsSure(u *unit.Reading, fn *front.Func) bool {
	return !u.Incomplete || fn.Written != front.NoSpace || fn.Model || fn.Static || fn.Class() != nil ||
		fn.Kind == front.LambdaBody || fn.Name == "main"
}

// Name returns a function's name for a message. It leaves out template
// arguments, so that all instances have the same message.
func Name(fn *front.Func) string {
	if class := fn.Class(); class != nil && class.Name != "" {
		return class.Name + "::" + fn.Name
	}
	if _, inNamespace := fn.Parent.(*front.Namespace); inNamespace && fn.Model {
		return fn.Parent.Declared().QualifiedName() + "::" + fn.Name
	}
	return fn.Name
}

// Describe names a function with its space: "device function 'f'".
func Describe(fn *front.Func) string {
	switch {
	case fn.Kind == front.LambdaBody:
		return "a " + fn.Space.String() + " lambda"
	case fn.Space == front.Kernel:
		return "kernel '" + Name(fn) + "'"
	case fn.Space == front.InvalidSpace:
		return "'" + Name(fn) + "'"
	}
	return fn.Space.String() + " function '" + Name(fn) + "'"
}

// SideName returns "host" or "device".
func SideName(side front.Sides) string {
	if side == front.HostSide {
		return "host"
	}
	return "device"
}

// maxSteps bounds the notes of one chain. Its last step is always shown.
const maxSteps = 12

// Chain adds the calls through which fn comes to be compiled for a side.
func Chain(f *unit.Finding, info *targets.Info, fn *front.Func, side front.Sides) *unit.Finding {
	chain := info.Chain(fn, side)
	if len(chain) == 0 && fn.Space == front.HostDevice && info.Needed(fn)&side != 0 {
		f.Notef(fn.Pos, "'%s' is compiled for the %s because other files can call it", Name(fn), SideName(side))
	}
	for i, use := range chain {
		switch {
		case i >= maxSteps-1 && i < len(chain)-1:
		case use.From == nil:
			f.Stepf(use.Pos, "the initialiser of '%s' uses %s here", use.Global.Name, Describe(use.Func))
		default:
			f.Stepf(use.Pos, "%s %s %s here", Describe(use.From), Verb(use.Kind), Describe(use.Func))
		}
	}
	return f
}

// Verb says what a use does to its function.
func Verb(kind targets.UseKind) string {
	switch kind {
	case targets.Launch:
		return "launches"
	case targets.Address, targets.Virtual:
		return "takes the address of"
	}
	return "calls"
}

// Enclosing returns the function whose body holds a lambda, or nil.
func Enclosing(lambda *front.Func) *front.Func {
	if closure := lambda.Class(); closure != nil {
		return closure.Func()
	}
	return lambda.Func()
}

// Attr returns the first of the attributes that has the name, or nil.
func Attr(attrs []*front.Attr, name string) *front.Attr {
	for _, attr := range attrs {
		if attr.Name == name {
			return attr
		}
	}
	return nil
}

// RelocatableFlag returns the flag that asks a compiler for relocatable device code.
func RelocatableFlag(compiler front.Compiler) string {
	if compilers.Of(compiler).Family == front.Clang {
		return "-fgpu-rdc"
	}
	return "-rdc=true"
}
