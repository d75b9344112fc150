// Package cudacall reports calls that cross between the host and the device.
package cudacall

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudacall",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer, sharing.Analyzer},
	Run:      unit.AlsoFortran(run, checkFortran),
}

func run(pass *analysis.Pass) (any, error) {
	if program := pass.ResultOf[targets.Analyzer].(*targets.Result).Program; program != nil {
		checkProgram(pass, program)
	}
	return targets.Each(check)(pass)
}

func check(u *unit.Reading, info *targets.Info) {
	for _, fn := range info.Funcs() {
		for _, use := range info.Uses(fn) {
			checkUse(u, info, use)
		}
	}
	for _, v := range u.Vars {
		for _, use := range info.InitUses(v) {
			checkUse(u, info, use)
		}
	}
}

func checkUse(u *unit.Reading, info *targets.Info, use targets.Use) {
	callee := use.Func
	if call, ok := use.Node.(*front.Call); ok && use.Kind == targets.Call && callee.Model {
		checkFunctors(u, call)
	}
	switch {
	case callee.Space == front.UnknownSpace || callee.Space == front.NoSpace:
	case callee.Attr("consteval") != nil: // it runs in the compiler, on neither side
	case use.Kind == targets.Launch:
		if callee.Space != front.Kernel && gpurule.SpaceIsSure(u, callee) && choiceIsSure(u, use) {
			u.Errorf(use.Pos, "%s cannot be launched: only a __global__ function is a kernel", gpurule.Describe(callee)).
				Notef(callee.Pos, "'%s' is declared here", gpurule.Name(callee))
		}
	case callee.Space == front.Kernel:
		if use.Kind == targets.Call && choiceIsSure(u, use) && !gpurule.InfersSpaces(u) {
			u.Errorf(use.Pos, "kernel '%s' is called like a function: launch it with <<<grid, block>>>", gpurule.Name(callee)).
				Notef(callee.Pos, "'%s' is declared __global__ here", gpurule.Name(callee))
		}
	case callee.Space == front.HostDevice || gpurule.InfersSpaces(u):
	case use.From == nil:
		checkInitialiser(u, use)
	default:
		for _, side := range []front.Sides{front.DeviceSide, front.HostSide} {
			if info.Runs(use.From)&side != 0 && spaces.SidesOf(callee.Space)&side == 0 && checkSide(u, info, use, side) {
				return
			}
		}
	}
}

// checkSide judges a use of a function that cannot run on one of its user's sides.
func checkSide(u *unit.Reading, info *targets.Info, use targets.Use, side front.Sides) (reported bool) {
	if !gpurule.SpaceIsSure(u, use.From) || !gpurule.SpaceIsSure(u, use.Func) || !choiceIsSure(u, use) {
		return false
	}
	level := unit.Silent
	if !gpurule.IsClang(u) {
		level = nvccLevel(u, info, use, side)
	} else if gpurule.ClangObjects(info, use.From, side) {
		level = unit.Error
	}
	if level == unit.Silent {
		return false
	}
	// A member that is written nowhere is blamed on the code that needs it.
	at := use
	for _, step := range info.Chain(use.From, side) {
		if !at.From.Implicit || step.From == nil {
			break
		}
		at = step
	}
	finding := u.Reportf(level, at.Pos, "%s %s %s%s", gpurule.Describe(at.From), gpurule.Verb(use.Kind),
		gpurule.Describe(use.Func), consequence(at.From, use.Func, side))
	if use.Default != nil {
		finding.Notef(use.Node.Pos(), "the use is in the default value of '%s'", use.Default.Name)
	}
	explain(u, finding, use.Func, side)
	gpurule.Chain(finding, info, at.From, side)
	return true
}

func consequence(caller, callee *front.Func, side front.Sides) string {
	switch {
	case callee.Space == front.InvalidSpace:
		return ", which would need both a host and a device function"
	case caller.Space == front.HostDevice:
		return ", but is also compiled for the " + gpurule.SideName(side)
	}
	return ""
}

// nvccLevel says how nvcc treats a use that is wrong on one side. It checks
// host code as it parses it, and device code as it compiles it.
func nvccLevel(u *unit.Reading, info *targets.Info, use targets.Use, side front.Sides) unit.Level {
	caller, callee := use.From, use.Func
	needed := info.Needed(caller)&side != 0
	switch {
	case callee.Constexpr && !gpurule.Lacks(&u.Options, u.Options.RelaxedConstexpr), callee.Trivial, caller.Attr("exec_check_disable") != nil:
		return unit.Silent
	case side == front.HostSide:
		switch {
		case use.Kind == targets.Address || callee.Space == front.InvalidSpace && !needed:
			return unit.Silent
		case !gpurule.Generated(callee) && !gpurule.Generated(caller) && !dependent(info, use) && !isImplicitCopy(use.Node):
			return unit.Error
		case needed && (caller.Space == front.Host || info.Root(caller, side) != caller):
			return unit.Warning
		}
	case caller.Space == front.HostDevice && !gpurule.Generated(caller):
		if needed && !gpurule.ImpliedByConstexpr(caller) {
			return unit.Warning
		}
	case needed:
		return unit.Error
	case caller.Space != front.HostDevice && !caller.Templated && caller.Pattern == nil:
		return unit.Warning
	}
	return unit.Silent
}

// isImplicitCopy reports whether n copies an object in passing. nvcc copies a kernel's arguments as bytes.
func isImplicitCopy(n front.Node) bool {
	construct, ok := n.(*front.Construct)
	return ok && construct.Implicit && len(construct.Args) == 1 && construct.Args[0].Type().Class == construct.T.Class
}

// dependent reports whether the use is in an instance, and could not be resolved in its template.
func dependent(info *targets.Info, use targets.Use) bool {
	if use.Pos.Instance() == 0 {
		return false
	}
	return use.From.Pattern == nil || !slices.ContainsFunc(info.Uses(use.From.Pattern), func(written targets.Use) bool {
		return written.Pos.Token() == use.Pos.Token() && written.Func == use.Func
	})
}

// checkInitialiser judges a use outside any function. Calls for a variable on the device are cudamemory's.
func checkInitialiser(u *unit.Reading, use targets.Use) {
	v, callee := use.Global, use.Func
	if v.Memory == front.UnknownMemory || v.Templated || !gpurule.SpaceIsSure(u, callee) || !choiceIsSure(u, use) {
		return
	}
	switch onDevice := spaces.OnDevice(v); {
	case onDevice && use.Kind == targets.Address && callee.Space == front.Host && u.Options.Sides&front.DeviceSide != 0:
		finding := u.Reportf(gpurule.Level(u, unit.Error, unit.Silent), use.Pos, "%s variable '%s' holds the address of %s",
			spaces.MemoryName(v.Memory), v.Name, gpurule.Describe(callee))
		explain(u, finding, callee, front.DeviceSide)
	case !onDevice && use.Kind != targets.Address && callee.Space != front.Host && u.Options.Sides&front.HostSide != 0:
		if (callee.Constexpr || callee.Trivial) && !gpurule.IsClang(u) || callee.Constexpr && clangFolds(v, use) {
			return
		}
		finding := u.Reportf(gpurule.Level(u, unit.Warning, unit.Error), use.Pos, "host variable '%s' needs %s, but is initialised on the host",
			v.Name, gpurule.Describe(callee))
		explain(u, finding, callee, front.HostSide)
	}
}

// clangFolds reports whether Clang lets a static member's initialiser call a constexpr device
// function. It objects only outside templates, where the call is the whole initialiser.
func clangFolds(v *front.Var, use targets.Use) bool {
	return v.Kind == front.StaticMember && (use.Pos.Instance() != 0 || front.Node(front.Unparen(v.Init)) != use.Node)
}

// explain notes why a function cannot run on a side.
func explain(u *unit.Reading, finding *unit.Finding, fn *front.Func, side front.Sides) {
	for depth := 0; gpurule.Generated(fn) && fn.Written == front.NoSpace && depth < 8; depth++ {
		culprit := fn
		for _, part := range fn.Parts {
			sides := spaces.SidesOf(part.Space)
			if sides != front.BothSides && (fn.Space == front.InvalidSpace || sides&side == 0) {
				finding.Notef(part.Pos, "the compiler's '%s' calls %s", gpurule.Name(fn), gpurule.Describe(part))
				culprit = part
			}
		}
		if culprit == fn || !gpurule.Generated(culprit) || fn.Space == front.InvalidSpace {
			return
		}
		fn = culprit
	}
	switch {
	case fn.Constexpr && !gpurule.IsClang(u):
		finding.Notef(fn.Pos, "'%s' is constexpr, which lets both sides call it only with --expt-relaxed-constexpr", gpurule.Name(fn))
	case fn.Written == front.NoSpace && fn.Kind != front.LambdaBody:
		finding.Notef(fn.Pos, "'%s' is declared here without __device__", gpurule.Name(fn))
	default:
		finding.Notef(fn.Pos, "%s is declared here", gpurule.Describe(fn))
	}
}

// choiceIsSure reports whether no overload in a missing header can be a better choice.
func choiceIsSure(u *unit.Reading, use targets.Use) bool {
	callee := use.Func
	if !u.Incomplete || callee.Class() != nil {
		return true
	}
	call, ok := use.Node.(*front.Call)
	if !ok || callee.Pattern != nil || len(call.Args) > len(callee.Type.Params) {
		return false
	}
	if mayOverloadOnSpace := gpurule.IsClang(u) && callee.Space != front.Kernel && call.Launch == nil; mayOverloadOnSpace {
		return false
	}
	for i, arg := range call.Args {
		if !front.Identical(arg.Type().Decayed().Unqualified(), callee.Type.Params[i].Unqualified()) {
			return false
		}
	}
	return true
}
