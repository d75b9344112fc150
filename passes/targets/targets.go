// Package targets says where the functions and variables of a CUDA or HIP unit
// live, on which sides each function is needed and through which calls, and
// what the other units of the program say about the same names.
//
// The spaces themselves are Func.Space and Var.Memory: the resolver works them
// out, because overloading depends on them.
package targets

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides a *Result and exports a *Fact.
var Analyzer = &analysis.Analyzer{
	Name:       "targets",
	Doc:        "find the sides on which CUDA and HIP functions are needed",
	Requires:   []*analysis.Analyzer{unit.Analyzer},
	Run:        run,
	ResultType: reflect.TypeFor[*Result](),
	FactTypes:  []analysis.Fact{new(Fact)},
}

// Result is what the pass knows about a package.
type Result struct {
	readings map[*front.Unit]*Info
	// Program is the merged view of all units. It is nil unless the pass is
	// the link step or stands in for it.
	Program *Program
}

// Of returns what is known about a reading, or nil if it is not CUDA or HIP.
// The reading's analyzer must require Analyzer.
func Of(u *unit.Reading) *Info {
	return u.Pass.ResultOf[Analyzer].(*Result).readings[u.Unit]
}

// Each returns the Run function of a check that looks at CUDA and HIP readings only.
func Each(check func(*unit.Reading, *Info)) func(*analysis.Pass) (any, error) {
	return unit.Each(func(u *unit.Reading) {
		if info := Of(u); info != nil {
			check(u, info)
		}
	})
}

func run(pass *analysis.Pass) (any, error) {
	result := &Result{readings: map[*front.Unit]*Info{}}
	var fact Fact
	for u := range unit.All(pass) {
		var info *Info
		if u.Options.GPU != front.NoModel {
			info = Compute(u.Unit)
			result.readings[u.Unit] = info
		}
		fact.add(u.Unit, info)
	}
	if len(fact.Units) > 0 {
		pass.ExportPackageFact(&fact)
	}
	if linking, whole := unit.Linking(pass); linking {
		result.Program = link(pass, whole)
	}
	return result, nil
}

// SidesOf returns the sides on which code of a space runs: none if it is not known.
func SidesOf(space front.Space) front.Sides {
	switch space {
	case front.Host:
		return front.HostSide
	case front.Device, front.Kernel:
		return front.DeviceSide
	case front.HostDevice:
		return front.BothSides
	}
	return 0
}

// Reason says in a few words why a function has its space.
func Reason(fn *front.Func) string {
	switch {
	case fn.Space == front.UnknownSpace:
		return "an unknown macro or a missing header may decide it"
	case fn.Space == front.InvalidSpace:
		return "its bases and fields need both a host and a device function"
	case fn.Written == fn.Space:
		return "written"
	case fn.Pattern != nil && fn.Pattern.Written == fn.Space:
		return "written on its template"
	case fn.Implicit || fn.Defaulted:
		return "inferred from its bases and fields"
	case fn.Written == front.Device:
		return "also declared for the host"
	case fn.Kind == front.LambdaBody:
		return "a lambda without attributes"
	case fn.Space == front.Host:
		return "no attribute"
	case fn.Constexpr:
		return "constexpr"
	}
	return "implied by a pragma or a flag"
}

// OnDevice reports whether a variable is declared to live in the GPU's memory.
func OnDevice(v *front.Var) bool { return v.Memory >= front.DeviceMemory }

// MemoryName returns the attribute that puts a variable in a memory, or "host".
func MemoryName(memory front.Memory) string {
	return [...]string{"host", "unknown", "__device__", "__constant__", "__shared__", "__managed__"}[memory]
}
