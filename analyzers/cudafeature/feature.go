package cudafeature

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFeatures(u *unit.Reading, info *targets.Info) {
	for _, fn := range u.Funcs {
		if !objects(u, info, fn) {
			continue
		}
		report := func(level unit.Level, pos front.Pos, feature string) {
			finding := u.Reportf(level, pos, "%s uses %s, which the device does not have", gpurule.Describe(fn), feature)
			gpurule.Chain(finding, info, fn, front.DeviceSide)
		}
		// Clang takes these, and then lacks what they need when it links or runs.
		rejectedByNVCC := gpurule.Level(u, unit.Error, unit.Warning)
		spaces.InspectFunc(u.Unit, fn, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Throw:
				report(unit.Error, n.Pos(), "exceptions")
			case *front.Try:
				report(unit.Error, n.Pos(), "exceptions")
			case *front.Unevaluated:
				if n.Keyword == "typeid" {
					report(rejectedByNVCC, n.Pos(), "run-time type information")
				}
			case *front.Cast:
				if n.Keyword == "dynamic_cast" && isDowncast(n) {
					report(rejectedByNVCC, n.Pos(), "run-time type information")
				}
			case *front.DeclStmt:
				for _, v := range n.Vars {
					if isVariableLength(v.Type) && u.Options.GPU == front.CUDA {
						report(unit.Error, v.Pos, "a variable-length array")
					}
					if v.ThreadLocal && !spaces.OnDevice(v) {
						report(rejectedByNVCC, v.Pos, "thread_local storage")
					}
				}
			}
			return true
		})
	}
}

// objects reports whether the compiler looks at fn as device code.
func objects(u *unit.Reading, info *targets.Info, fn *front.Func) bool {
	switch {
	case gpurule.IsClang(u):
		return gpurule.ClangObjects(info, fn, front.DeviceSide)
	case gpurule.ImpliedByConstexpr(fn) || gpurule.InfersSpaces(u) && fn.Space == front.HostDevice:
		return false
	case fn.Templated || fn.Pattern != nil || fn.Written == front.NoSpace:
		return info.Needed(fn)&front.DeviceSide != 0
	}
	return info.Runs(fn)&front.DeviceSide != 0
}

func isVariableLength(t *front.Type) bool {
	for ; t.Kind == front.Array; t = t.Elem {
		if t.Len == front.VariableLength {
			return true
		}
	}
	return false
}

// isDowncast reports whether a cast is known to go from a class to one that is derived from it.
func isDowncast(cast *front.Cast) bool {
	from, to := classOf(cast.X.Type()), classOf(cast.Type())
	return from != nil && to != nil && derives(to, from, 0)
}

func classOf(t *front.Type) *front.Class {
	if t.Kind == front.Pointer {
		t = t.Elem
	}
	return t.Class
}

func derives(class, ancestor *front.Class, depth int) bool {
	for _, base := range class.Bases {
		if base.Type.Class == ancestor || base.Type.Class != nil && depth < 8 && derives(base.Type.Class, ancestor, depth+1) {
			return true
		}
	}
	return false
}
