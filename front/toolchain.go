package front

import "fmt"

// Release is a compiler's version: a hundred times its major number, plus its minor one.
type Release int

func (r Release) Major() int { return int(r) / 100 }
func (r Release) Minor() int { return int(r) % 100 }

func (r Release) String() string {
	if r.Minor() == 0 {
		return fmt.Sprint(r.Major())
	}
	return fmt.Sprintf("%d.%d", r.Major(), r.Minor())
}

// Platform is the system that a unit is compiled for. All are x86-64.
type Platform uint8

const (
	Linux   Platform = iota
	Windows          // with Microsoft's headers
	MinGW
)

// LongBits returns the width of long.
func (p Platform) LongBits() int {
	if p == Linux {
		return 64
	}
	return 32
}

// SizeKind returns the kind of size_t. That of ptrdiff_t is the one before it.
func (p Platform) SizeKind() Kind {
	if p == Linux {
		return ULong
	}
	return ULongLong
}

// CommonKind applies the usual arithmetic conversions to two promoted kinds.
func (p Platform) CommonKind(a, b Kind) Kind {
	// A signed type that is no wider cannot hold the unsigned one's values.
	switch low, high := min(a, b), max(a, b); {
	case p == Linux && low == ULong && high == LongLong:
		return ULongLong
	case p != Linux && low == UInt && high == Long:
		return ULong
	default:
		return high
	}
}

// Switches is a set of compiler flags that are either on or off.
type Switches uint16

const (
	NoExceptions Switches = 1 << iota
	NoRTTI
	FastMath
	DeviceDebug     // nvcc's -G
	PerThreadStream // each host thread has a default stream of its own
	OnlySIMD        // of OpenMP, only the simd directives are on
	MicrosoftSIMD   // /openmp:experimental
	MicrosoftLLVM   // /openmp:llvm
	TrueCplusplus   // /Zc:__cplusplus
	HIPOnNVIDIA     // HIP's headers are a layer over CUDA
)

// Has reports whether any of the switches is on.
func (s Switches) Has(any Switches) bool { return s&any != 0 }

// Set turns switches on or off.
func (s *Switches) Set(which Switches, on bool) {
	if *s &^= which; on {
		*s |= which
	}
}

// Toolchain is the part of Options that refines the compiler and its target.
type Toolchain struct {
	Release  Release // of the compiler, or 0 for its newest
	Platform Platform
	Switches Switches

	// Processor is the GPU that the device side is read for, such as sm_90a or
	// gfx1100, or "" if no flag names one.
	Processor string
	// WarpSize is the number of threads in a warp of that GPU, or 0 if none is named.
	WarpSize int
	// ArchList is the value of __CUDA_ARCH_LIST__, or "" if it is that of __CUDA_ARCH__.
	ArchList string
}
