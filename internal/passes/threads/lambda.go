package threads

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
)

// NewKernel returns a kernel that is not declared __global__, such as a lambda of SYCL, for a program of one unit.
func NewKernel(u *front.Unit, program *buildir.Program, fn *front.Func) *Kernel {
	return &Kernel{Func: fn, unit: u, program: program, trace: program.Trace(fn, symex.Options{Device: true, Alone: true})}
}
