// Package spaces describes the execution spaces and memories of CUDA and HIP,
// and walks over the code that is compiled.
package spaces

import "github.com/hpcvet/hpcvet/front"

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
