// Package cudavariable reports variables that are used on the side where they do not live.
package cudavariable

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudavariable",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer},
	Run:      targets.Each(check),
}

func check(u *unit.Reading, info *targets.Info) {
	if gpurule.InfersSpaces(u) {
		return
	}
	for _, fn := range u.Funcs {
		sides := info.Runs(fn)
		if sides == 0 || !gpurule.SpaceIsSure(u, fn) {
			continue
		}
		eachReference(u, fn, func(ref reference) {
			switch {
			case ref.v.Model:
				checkBuiltIn(u, info, fn, ref)
			case ref.v.Memory == front.OrdinaryMemory && sides&front.DeviceSide != 0:
				checkHostVariable(u, info, fn, ref)
			case spaces.OnDevice(ref.v):
				checkDeviceVariable(u, info, fn, ref)
			}
		})
	}
}

// checkHostVariable judges a variable without attributes in code for the device.
func checkHostVariable(u *unit.Reading, info *targets.Info, fn *front.Func, ref reference) {
	v := ref.v
	if owner := v.Func(); v.Kind == front.Local && owner != nil && owner.Space != front.Host {
		return // a static local of device code lives on the device
	}
	if !v.Type.Element().NonReference().Known() || u.Complete(v.Type.Element().NonReference()) == front.Maybe || gpurule.IsTexture(v.Type) {
		return
	}
	problem := "uses host variable '" + v.Name + "'"
	if isConstant(u, v) {
		if gpurule.IsClang(u) || !needsStorage(u, ref) {
			return
		}
		problem = "needs the address of host constant '" + v.Name + "', of which nvcc gives the device only the value"
	}
	level := unit.Silent
	switch {
	case gpurule.IsClang(u):
		if gpurule.ClangObjects(info, fn, front.DeviceSide) {
			level = unit.Error
		}
	case gpurule.ImpliedByConstexpr(fn):
	case info.Needed(fn)&front.DeviceSide != 0:
		level = unit.Error
	case fn.Space == front.Device && !fn.Templated && fn.Pattern == nil:
		level = unit.Warning
	}
	finding := u.Reportf(level, ref.pos, "%s %s", gpurule.Describe(fn), problem).
		Notef(v.Pos, "'%s' is declared here without __device__, __constant__ or __managed__", v.Name)
	gpurule.Chain(finding, info, fn, front.DeviceSide)
}

// isConstant reports whether the compiler may know v's value, and so give the device a copy.
func isConstant(u *unit.Reading, v *front.Var) bool {
	switch {
	case v.Constexpr || v.Type.IsReference():
		return true
	case !v.Type.IsConst():
		return false
	case v.Init == nil:
		// The initialiser of a template's static member is read only on demand.
		return u.Incomplete || v.Kind == front.StaticMember
	}
	if gpurule.NotEmpty(u, u.Special(v.Type, front.TheDestructor).Func) != nil {
		return false
	}
	return gpurule.Dynamic(u, v.Init) == nil
}

// needsStorage reports whether the device must have a constant itself, and not just its value.
func needsStorage(u *unit.Reading, ref reference) bool {
	folded := slices.ContainsFunc(ref.path, func(n front.Node) bool { return mayFold(u, n) })
	if folded || ref.v.Type.Element().Kind == front.Record || ref.v.Type.IsReference() {
		return false
	}
	if ref.v.Type.Kind == front.Array {
		return ref.index != nil && u.Eval(ref.index).Constant == front.No
	}
	return ref.access == addressed
}

func checkDeviceVariable(u *unit.Reading, info *targets.Info, fn *front.Func, ref reference) {
	v, memory := ref.v, spaces.MemoryName(ref.v.Memory)
	if v.Memory == front.ConstantMemory && ref.access == written && fn.Space != front.Host && info.Runs(fn)&front.DeviceSide != 0 {
		level := unit.Warning
		if !gpurule.IsClang(u) && v.Type.IsScalar() {
			level = unit.Error
		}
		u.Reportf(level, ref.pos, "%s writes __constant__ variable '%s', which only the host can set", gpurule.Describe(fn), v.Name).
			Notef(v.Pos, "'%s' is declared here", v.Name)
		return
	}
	isConstant := (v.Type.IsConst() || v.Constexpr) && v.Init != nil
	if v.Memory == front.ManagedMemory || v.Kind == front.Local || isConstant || !runsOnHost(info, fn) {
		return
	}
	if ref.access == read || ref.access == written {
		verb, copier := "reads", "MemcpyFromSymbol"
		if ref.access == written {
			verb, copier = "writes", "MemcpyToSymbol"
		}
		finding := u.Warnf(ref.pos, "%s %s %s variable '%s' directly, which does not reach the device's copy", gpurule.Describe(fn), verb, memory, v.Name)
		if v.Memory != front.SharedMemory {
			finding.Notef(v.Pos, "use %s%s, or declare '%s' __managed__", prefix(u), copier, v.Name)
		}
		gpurule.Chain(finding, info, fn, front.HostSide)
	}
}

func prefix(u *unit.Reading) string {
	if u.Options.GPU == front.HIP {
		return "hip"
	}
	return "cuda"
}

// runsOnHost reports whether fn is host code, or host-device code that host code of this unit uses.
func runsOnHost(info *targets.Info, fn *front.Func) bool {
	if fn.Space == front.Host {
		return info.Runs(fn) != 0
	}
	root := info.Root(fn, front.HostSide)
	return info.Needed(fn)&front.HostSide != 0 && root != nil && root.Space == front.Host
}

// checkBuiltIn judges threadIdx and its kin.
func checkBuiltIn(u *unit.Reading, info *targets.Info, fn *front.Func, ref reference) {
	if !spaces.OnDevice(ref.v) || ref.v.Type.Kind != front.Record {
		return
	}
	switch {
	case ref.access == written:
		u.Errorf(ref.pos, "the built-in variable '%s' cannot be changed", ref.v.Name)
	case gpurule.IsClang(u) && ref.access == read && gpurule.ClangObjects(info, fn, front.HostSide), runsOnHost(info, fn):
		finding := u.Reportf(gpurule.Level(u, unit.Warning, unit.Error), ref.pos, "%s uses '%s', which exists only on the device",
			gpurule.Describe(fn), ref.v.Name)
		gpurule.Chain(finding, info, fn, front.HostSide)
	}
}
