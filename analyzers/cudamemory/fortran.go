package cudamemory

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/fortranitem"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.GPU != front.CUDA {
		return
	}
	for _, v := range u.Vars {
		if v.Func() == nil {
			fortranVariable(u, v, nil)
		}
	}
	for _, class := range u.Classes {
		for _, v := range class.Fields {
			if v.Has(front.CUDADevice) && !v.Has(front.Allocatable|front.IsPointer) {
				u.Errorf(v.Pos, "the component '%s' is on the device, so it must be allocatable or a pointer", v.Name)
			}
		}
	}
	for _, f := range u.Funcs {
		for _, v := range slices.Concat(f.Params, f.Fortran.Locals) {
			if v.Func() == f {
				fortranVariable(u, v, f)
			}
		}
		front.Inspect(f.Body, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Scoped:
				for _, v := range n.Vars {
					fortranVariable(u, v, f)
				}
			case *front.Allocation:
				fortranAllocation(u, n)
			}
			_, isStatement := n.(front.Stmt)
			_, isArm := n.(*front.Arm)
			return isStatement || isArm
		})
	}
}

// fortranVariable checks a variable of the procedure f, or of a module if that is nil.
func fortranVariable(u *unit.Reading, v *front.Var, f *front.Func) {
	if !v.Has(front.CUDAData) || f != nil && f.Space == front.UnknownSpace {
		return
	}
	onDevice := f != nil && f.Space != front.Host
	flang := u.Options.Compiler == front.Flang
	switch movable := v.Has(front.Allocatable | front.IsPointer | front.Target); {
	case v.Has(front.CUDAConstant) && movable:
		u.Errorf(v.Pos, "'%s' is in constant memory, so it cannot be allocatable, a pointer or a target", v.Name)
	case v.Has(front.CUDAShared) && movable && (flang || !onDevice || v.Has(front.Allocatable)):
		u.Errorf(v.Pos, "'%s' is in shared memory, so it cannot be allocatable, a pointer or a target", v.Name)
	case v.Has(front.CUDAShared) && !onDevice && !f.Has(front.InterfaceBody):
		u.Errorf(v.Pos, "'%s' is in shared memory, so it must be declared in a procedure that runs on the device", v.Name)
	case v.Has(front.CUDAConstant) && f != nil && !onDevice && v.Kind == front.Local:
		u.Errorf(v.Pos, "'%s' is in constant memory, so it must be declared in a module, not in a procedure of the host", v.Name)
	case v.Has(front.CUDAUnified) && (f == nil || onDevice) && flang:
		u.Errorf(v.Pos, "'%s' is unified, so Flang wants it declared in a procedure of the host", v.Name)
	case v.Has(front.CUDAManaged) && v.Has(front.IsPointer) && v.Type.Kind == front.Array && v.Kind != front.Param && flang:
		u.Errorf(v.Pos, "'%s' is managed, so Flang wants it allocatable or of explicit shape", v.Name)
	case v.Type.Element().Kind == front.Int128 && !v.Has(front.CUDAPinned):
		u.Errorf(v.Pos, "'%s' has type '%s', which the device lacks", v.Name, v.Type.Element())
	case v.Has(front.CUDAPinned) && !v.Has(front.Allocatable|front.IsPointer) && v.Kind != front.Param:
		u.Warnf(v.Pos, "'%s' is not allocatable, so it does not get pinned memory", v.Name)
	}
}

func fortranAllocation(u *unit.Reading, s *front.Allocation) {
	for _, option := range s.Options {
		for _, object := range s.Objects {
			v := fortranitem.Last(object)
			if option.Name == "stream" && v != nil && !v.Has(front.CUDADevice) && !fortranitem.IsDoubtful(u.Unit, v) {
				u.Errorf(object.Pos(), "'%s' is not on the device, so it cannot be allocated on a stream", v.Name)
			}
		}
	}
}
