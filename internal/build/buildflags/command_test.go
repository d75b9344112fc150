package buildflags

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

func TestCommand(t *testing.T) {
	type gpus = []compilers.GPU
	for command, want := range map[string]Flags{
		`cc -O2 -I inc -Iinc2 -isystem /opt/x -isystem=sys -iquote q -DA -D B=1,2 -UA -std=gnu99 -o -Iout -c a.c`: {
			IncludeDirs: list{"/b/inc", "/b/inc2"}, SystemDirs: list{"/opt/x", "/b/sys"}, QuoteDirs: list{"/b/q"},
			Macros: list{"DA", "DB=1,2", "UA"}, CStandard: 1999},
		`LANG=C ccache x86_64-linux-gnu-g++-13 -fopenmp -fopenacc -fno-openacc -std=c++2a -Wp,-DP,-UQ`: {
			Options: front.Options{Compiler: front.GCC, Toolchain: front.Toolchain{Release: 1300}}, CAsCXX: true, OpenMP: true, CXXStandard: 2020, Macros: list{"DP", "UQ"}},
		`clang-22 -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang p.h -Xpreprocessor -fopenmp -fopenmp-version=51 -fno-openmp-extensions`: {
			Options: front.Options{Compiler: front.Clang, Toolchain: front.Toolchain{Release: 2200}, OpenMPVersion: 51, NoOpenMPExtensions: true}, OpenMP: true, ForcedIncludes: list{"p.h"}},
		`nvcc -Ia,b -DX=1,Y '-DZ=f(1\,2)' -Xcompiler '-Wall -fopenmp' -Xptxas -Ino -arch sm_90a --relocatable-device-code true --std c++14 -x=cu -cuda --expt-relaxed-constexpr`: {
			Options: front.Options{Compiler: front.NVCC, RelocatableDeviceCode: true, RelaxedConstexpr: true}, GPUs: gpus{"sm_90a", "sm_90"},
			IncludeDirs: list{"/b/a", "/b/b"}, Macros: list{"DX=1", "DY", "DZ=f(1,2)"}, OpenMP: true, CXXStandard: 2014, Language: CUDA},
		`/k/bin/nvcc_wrapper -expt-extended-lambda -arch=sm_70 -DL=1,2`: {
			Options: front.Options{Compiler: front.NVCC, ExtendedLambda: true}, GPUs: gpus{"sm_70"}, CXXAs: CUDA, Macros: list{"DL=1,2"}},
		`nvc++ -acc -mp=gpu -cuda -gpu=cc70,cc80,nordc --c++17`: {
			Options: front.Options{Compiler: front.NVHPC}, GPUs: gpus{"sm_70", "sm_80"}, CAsCXX: true, CXXAs: CUDA, OpenMP: true, OpenACC: true, CXXStandard: 2017},
		`nvc -ta=tesla:managed`:                     {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true, UnifiedMemory: true}, OpenACC: true},
		`nvc -gpu=cc90,mem:unified:nomanagedalloc`:  {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true, UnifiedMemory: true}, GPUs: gpus{"sm_90"}},
		`nvc -stdpar`:                               {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true, UnifiedMemory: true}},
		`nvc -stdpar -gpu=mem:separate -stdpar=gpu`: {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true}},
		`hipcc --offload-arch=gfx90a -fgpu-rdc`: {
			Options: front.Options{Compiler: front.HIPCC, RelocatableDeviceCode: true}, CXXAs: HIP, GPUs: gpus{"gfx90a"}},
		`icpx -fiopenmp -fopenmp-targets=spir64 -xHost`: {Options: front.Options{Compiler: front.Intel}, SpelledFor: front.Intel, CAsCXX: true, OpenMP: true},
		`CC -h omp,noacc -hacc`:                         {SpelledFor: front.Cray, CAsCXX: true, OpenMP: true, OpenACC: true},
		`cc -homp -h noomp -fopenmp-simd -Wl,-h,x`:      {SpelledFor: front.Cray, OpenMPSIMD: true},
		`nvcc -gencode arch=compute_80,code=[sm_86,sm_89] -gencode=arch=compute_100f,code=sm_103 --default-stream=per-thread -G`: {
			Options: front.Options{Compiler: front.NVCC, Toolchain: front.Toolchain{Switches: front.PerThreadStream | front.DeviceDebug}}, GPUs: gpus{"sm_80", "sm_100f"}},
		`HIP_PLATFORM=nvidia /opt/rocm-7.1.0/bin/hipcc -fno-rtti -fno-exceptions -fexceptions`: {
			Options: front.Options{Compiler: front.HIPCC, Toolchain: front.Toolchain{Release: 701, Switches: front.HIPOnNVIDIA | front.NoRTTI}}, CXXAs: HIP},
		`cl.exe /I inc /external:Isys /DA#1 /FIp.h /openmp:llvm /std:c17 /TC /Users/me/a.c /link /DEBUG`: {
			Options:    front.Options{Compiler: front.MSVC, Toolchain: front.Toolchain{Platform: front.Windows, Switches: front.MicrosoftLLVM | front.NoExceptions}},
			SpelledFor: front.MSVC, IncludeDirs: list{"/b/inc"}, SystemDirs: list{"/b/sys"},
			Macros: list{"DA=1"}, ForcedIncludes: list{"p.h"}, OpenMP: true, CStandard: 2017, Language: C},
		`mpif90 -c a.src`: {Fortran: FortranFlags{Compiler: true}},
	} {
		argv, err := SplitCommand(command, "/b")
		if err != nil {
			t.Fatal(err)
		}
		got, err := Command(argv, Place{Dir: "/b", Map: filepath.ToSlash})
		if want.Options.FlagsKnown = true; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s\n got %+v, %v\nwant %+v", command, got, err, want)
		}
	}
}

func TestSplitWindows(t *testing.T) {
	for text, want := range map[string][]string{
		`a\b "c d" ""`:            {`a\b`, "c d", ""},
		`-DS=\"x\" "dir\\" e\\\"`: {`-DS="x"`, `dir\`, `e\"`},
		`"a ""b"" c"`:             {`a "b" c`},
	} {
		if got := splitWindows(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func TestFileThatNamesItself(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "loop"), []byte("@loop @loop"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := new(Flags).Add([]string{"@loop"}, Place{Dir: dir}); err == nil || !strings.Contains(err.Error(), "name itself") {
		t.Errorf("got %v", err)
	}
}
