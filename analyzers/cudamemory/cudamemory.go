// Package cudamemory reports variables that are declared in a memory where they cannot be.
package cudamemory

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/gpurule"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudamemory",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, targets.Analyzer},
	Run:      targets.Each(check),
}

// The limits are the same on every NVIDIA GPU. A kernel can ask for more shared memory only at its launch.
const (
	maxStaticSharedBytes = 48 << 10
	maxConstantBytes     = 64 << 10
)

func check(u *unit.Reading, info *targets.Info) {
	for _, v := range u.Vars {
		if targets.OnDevice(v) && v.Kind != front.Local {
			checkSpecifiers(u, v)
			checkGlobal(u, v)
		}
	}
	for _, fn := range u.Funcs {
		var shared int64
		targets.InspectFunc(u.Unit, fn, func(n front.Node) bool {
			if decl, ok := n.(*front.DeclStmt); ok {
				for _, v := range decl.Vars {
					if targets.OnDevice(v) && v.Kind == front.Local {
						checkSpecifiers(u, v)
						checkLocal(u, info, fn, v)
						shared = max(shared, usedSharedBytes(u, fn, v))
					}
				}
			}
			return true
		})
		if shared > maxStaticSharedBytes && u.Options.GPU == front.CUDA && info.Needed(fn)&front.DeviceSide != 0 {
			u.Errorf(fn.Pos, "%s declares a __shared__ variable of %d bytes, but a block has only %d without extern __shared__",
				gpurule.Describe(fn), shared, maxStaticSharedBytes)
		}
	}
	for _, class := range u.Classes {
		for _, field := range class.Fields {
			for _, name := range memories {
				if attr := field.Attr(name); attr != nil {
					u.Warnf(attr.Pos(), "__%s__ has no effect on field '%s', which lives wherever its object does", name, field.Name)
				}
			}
		}
	}
}

var memories = [...]string{"shared", "constant", "managed", "device"}

// usedSharedBytes returns the size of a static __shared__ variable of a kernel. Compilers drop one that is not used.
func usedSharedBytes(u *unit.Reading, fn *front.Func, v *front.Var) int64 {
	size, _ := u.SizeOf(v.Type)
	if v.Memory != front.SharedMemory || v.Extern || fn.Space != front.Kernel || size <= maxStaticSharedBytes {
		return 0
	}
	uses := 0
	front.InspectFunc(fn, func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok && name.Object == v {
			uses++
		}
		return true
	})
	if uses < 2 {
		return 0
	}
	return size
}

func checkSpecifiers(u *unit.Reading, v *front.Var) {
	exclusive := memories[:3]
	for i, first := range exclusive {
		for _, second := range exclusive[i+1:] {
			if v.Attr(first) != nil && v.Attr(second) != nil && (second != "managed" || !ignoresManaged(u)) {
				u.Errorf(v.Pos, "'%s' cannot be both __%s__ and __%s__", v.Name, first, second)
			}
		}
	}
	onlyNVCC := gpurule.Level(u, unit.Error, unit.Silent)
	switch {
	case v.Memory == front.SharedMemory && v.Extern:
		// With relocatable device code it may name another unit's variable.
		if v.Type.Known() && (v.Type.Kind != front.Array || v.Type.Len >= 0) && !u.Options.RelocatableDeviceCode {
			u.Reportf(gpurule.Level(u, unit.Warning, unit.Error), v.Pos,
				"extern __shared__ variable '%s' must be an array without a size to name the launch's shared memory", v.Name)
		}
	case v.ThreadLocal && u.Options.GPU == front.CUDA:
		u.Errorf(v.Pos, "%s variable '%s' cannot be thread_local", targets.MemoryName(v.Memory), v.Name)
	case v.Memory == front.ManagedMemory && v.Type.IsConst():
		u.Reportf(onlyNVCC, v.Pos, "nvcc does not let __managed__ variable '%s' be const", v.Name)
	case v.Memory == front.ManagedMemory && v.Type.IsReference():
		u.Reportf(onlyNVCC, v.Pos, "nvcc does not let __managed__ variable '%s' be a reference", v.Name)
	}
}

// ignoresManaged reports whether the compiler is Clang for CUDA, which has no managed variables.
func ignoresManaged(u *unit.Reading) bool { return gpurule.IsClang(u) && u.Options.GPU == front.CUDA }

func checkGlobal(u *unit.Reading, v *front.Var) {
	size, _ := u.SizeOf(v.Type)
	switch {
	case v.Kind == front.StaticMember && !gpurule.IsClang(u) && !v.Constexpr && !v.Type.IsConst():
		u.Errorf(v.Pos, "nvcc does not let static member '%s' be %s", v.Name, targets.MemoryName(v.Memory))
	case v.Memory == front.ManagedMemory && ignoresManaged(u):
		u.Warnf(v.Pos, "Clang ignores __managed__ in CUDA, so '%s' is not shared between host and device", v.Name)
	case v.Memory == front.ConstantMemory && size > maxConstantBytes && u.Options.GPU == front.CUDA && !v.Extern && !v.Templated && len(v.Uses) > 0:
		u.Errorf(v.Pos, "__constant__ variable '%s' takes %d bytes, but there are only %d", v.Name, size, maxConstantBytes)
	}
}

func checkLocal(u *unit.Reading, info *targets.Info, fn *front.Func, v *front.Var) {
	memory := targets.MemoryName(v.Memory)
	onHost := info.Runs(fn)&front.HostSide != 0 && gpurule.SpaceIsSure(u, fn)
	switch {
	case v.Extern:
	case !v.Static && v.Memory != front.SharedMemory:
		if v.Memory != front.ManagedMemory || !ignoresManaged(u) {
			u.Errorf(v.Pos, "local variable '%s' can be %s only if it is static", v.Name, memory)
		}
	case !v.Static && v.Attr("device") != nil && gpurule.IsClang(u):
		u.Errorf(v.Pos, "Clang does not let local variable '%s' be both __device__ and __shared__", v.Name)
	case !onHost:
	case gpurule.IsClang(u) && (v.Static || !gpurule.ClangObjects(info, fn, front.HostSide)):
	case !gpurule.InfersSpaces(u):
		finding := u.Errorf(v.Pos, "%s variable '%s' cannot be declared in %s", memory, v.Name, gpurule.Describe(fn))
		gpurule.Chain(finding, info, fn, front.HostSide)
	}
}
