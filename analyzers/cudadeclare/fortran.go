package cudadeclare

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkFortran(u *unit.Reading) {
	if u.Options.GPU != front.CUDA {
		return
	}
	for _, f := range u.Funcs {
		if f.Space == front.Kernel {
			fortranKernel(u, f)
		}
		if host := f.Func(); host != nil && f.Defined && (f.Written == front.Kernel || f.Written == front.Device && host.Space == front.Host) {
			u.Errorf(f.Pos, "'%s' runs on the device, so it cannot be internal to '%s'; move it to a module", f.Name, host.Name)
		}
		if f.Space != front.Kernel && f.Space != front.Device {
			continue
		}
		for _, v := range f.Fortran.Locals {
			if v.Has(front.HidesDeviceName) && u.Options.Compiler == front.Flang {
				u.Errorf(v.Pos, "in device code, Flang takes '%s' from the module cudadevice, so it cannot be declared again", v.Name)
			}
		}
	}
}

func fortranKernel(u *unit.Reading, f *front.Func) {
	switch {
	case f.Fortran.Result != nil:
		u.Errorf(f.Pos, "the kernel '%s' must be a subroutine, since a launch gives no result", f.Name)
	case f.Has(front.Elemental):
		u.Errorf(f.Pos, "the kernel '%s' cannot be elemental", f.Name)
	case f.Has(front.Pure):
		u.Errorf(f.Pos, "the kernel '%s' cannot be pure", f.Name)
	case f.Has(front.Recursive):
		u.Errorf(f.Pos, "the kernel '%s' cannot be recursive", f.Name)
	}
}
