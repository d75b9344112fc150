package cudamemory

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/gpurule"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// The limits of NVIDIA's GPUs.
const (
	firstArchWithMoreShared = 900
	maxStaticSharedBytes    = 48 << 10
	maxConstantBytes        = 64 << 10
)

func checkPlacements(u *unit.Reading, info *targets.Info) {
	for _, v := range u.Vars {
		if spaces.OnDevice(v) && v.Kind != front.Local {
			checkSpecifiers(u, v)
			checkGlobal(u, v)
		}
	}
	for _, fn := range u.Funcs {
		var shared int64
		for _, v := range info.DeviceLocals(fn) {
			checkSpecifiers(u, v)
			checkLocal(u, info, fn, v)
			if size, known := u.SizeOf(v.Type); known && v.Memory == front.SharedMemory {
				shared += size
			}
		}
		if shared > maxStaticSharedBytes && fn.Space == front.Kernel && info.Needed(fn) != 0 &&
			u.Options.GPU == front.CUDA && u.Options.Arch < firstArchWithMoreShared {
			checkSharedSize(u, fn)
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

// checkSharedSize adds up a kernel's own __shared__ variables. Compilers drop
// those that no live code uses, so a kernel that may have dead code is passed over.
func checkSharedSize(u *unit.Reading, fn *front.Func) {
	var bytes int64
	mentions, hasDeadCode := map[*front.Var]int{}, false
	constant := func(e front.Expr) bool { return u.Eval(e).Known }
	spaces.InspectFunc(u.Unit, fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.If:
			hasDeadCode = hasDeadCode || constant(n.Cond)
		case *front.Switch:
			hasDeadCode = hasDeadCode || constant(n.Tag)
		case *front.Conditional:
			hasDeadCode = hasDeadCode || constant(n.Cond)
		case *front.Binary:
			hasDeadCode = hasDeadCode || (n.Op == "&&" || n.Op == "||") && constant(n.Y)
		case *front.Ident:
			// An array that is named once is only read or only written, so the compiler may drop it. Count it at its second mention.
			if v, ok := n.Object.(*front.Var); ok && v.Memory == front.SharedMemory && !v.Extern {
				if mentions[v]++; mentions[v] == 2 {
					size, _ := u.SizeOf(v.Type)
					bytes += size
				}
			}
		}
		return !hasDeadCode
	})
	if bytes > maxStaticSharedBytes && !hasDeadCode {
		u.Errorf(fn.Pos, "the __shared__ variables of kernel '%s' take %d bytes, but more than %d must be extern __shared__ and asked for at the launch",
			gpurule.Name(fn), bytes, maxStaticSharedBytes)
	}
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
		level := unit.Error
		if v.Attr("thread") != nil && !gpurule.IsClang(u) || u.Options.Sides&front.DeviceSide == 0 {
			level = unit.Silent // nvcc takes __thread, and the host has thread-local storage
		}
		u.Reportf(level, v.Pos, "%s variable '%s' cannot be thread_local", spaces.MemoryName(v.Memory), v.Name)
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
		u.Errorf(v.Pos, "nvcc does not let static member '%s' be %s", v.Name, spaces.MemoryName(v.Memory))
	case v.Memory == front.ManagedMemory && ignoresManaged(u):
		u.Warnf(v.Pos, "Clang ignores __managed__ in CUDA, so '%s' is not shared between host and device", v.Name)
	case v.Memory == front.ConstantMemory && size > maxConstantBytes && u.Options.GPU == front.CUDA && !v.Extern && !v.Templated && len(v.Uses) > 0:
		u.Errorf(v.Pos, "__constant__ variable '%s' takes %d bytes, but there are only %d", v.Name, size, maxConstantBytes)
	}
}

func checkLocal(u *unit.Reading, info *targets.Info, fn *front.Func, v *front.Var) {
	memory := spaces.MemoryName(v.Memory)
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
