package buildflags

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

func TestCommand(t *testing.T) {
	type list = []string
	for command, want := range map[string]Flags{
		`cc -O2 -I inc -Iinc2 -isystem /opt/x -isystem=sys -iquote q -DA -D B=1,2 -UA -std=gnu99 -o -Iout -c a.c`: {
			IncludeDirs: list{"/b/inc", "/b/inc2"}, SystemDirs: list{"/opt/x", "/b/sys"}, QuoteDirs: list{"/b/q"},
			Macros: list{"DA", "DB=1,2", "UA"}, CStandard: 1999},
		`LANG=C ccache x86_64-linux-gnu-g++-13 -fopenmp -fopenacc -fno-openacc -std=c++2a -Wp,-DP,-UQ`: {
			Options: front.Options{Compiler: front.GCC}, CAsCXX: true, OpenMP: true, CXXStandard: 2020, Macros: list{"DP", "UQ"}},
		`clang-22 -Xclang -include-pch -Xclang p.pch -Xclang -include -Xclang p.h -Xpreprocessor -fopenmp -fopenmp-version=51 -fno-openmp-extensions`: {
			Options: front.Options{Compiler: front.Clang, OpenMPVersion: 51, NoOpenMPExtensions: true}, OpenMP: true, ForcedIncludes: list{"p.h"}},
		`nvcc -Ia,b -DX=1,Y '-DZ=f(1\,2)' -Xcompiler '-Wall -fopenmp' -Xptxas -Ino -arch sm_90a --relocatable-device-code true --std c++14 -x=cu -cuda --expt-relaxed-constexpr`: {
			Options:     front.Options{Compiler: front.NVCC, Arch: 900, RelocatableDeviceCode: true, RelaxedConstexpr: true},
			IncludeDirs: list{"/b/a", "/b/b"}, Macros: list{"DX=1", "DY", "DZ=f(1,2)"}, OpenMP: true, CXXStandard: 2014, Language: CUDA},
		`/k/bin/nvcc_wrapper -expt-extended-lambda -arch=sm_70 -DL=1,2`: {
			Options: front.Options{Compiler: front.NVCC, Arch: 700, ExtendedLambda: true}, CXXAs: CUDA, Macros: list{"DL=1,2"}},
		`nvc++ -acc -mp=gpu -cuda -gpu=cc70,cc80,nordc --c++17`: {
			Options: front.Options{Compiler: front.NVHPC, Arch: 800}, CAsCXX: true, CXXAs: CUDA, OpenMP: true, OpenACC: true, CXXStandard: 2017},
		`nvc -ta=tesla:managed`:                     {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true, UnifiedMemory: true}, OpenACC: true},
		`nvc -gpu=cc90,mem:unified:nomanagedalloc`:  {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true, Arch: 900, UnifiedMemory: true}},
		`nvc -stdpar`:                               {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true, UnifiedMemory: true}},
		`nvc -stdpar -gpu=mem:separate -stdpar=gpu`: {Options: front.Options{Compiler: front.NVHPC, RelocatableDeviceCode: true}},
		`hipcc --offload-arch=gfx90a -fgpu-rdc`: {
			Options: front.Options{Compiler: front.HIPCC, RelocatableDeviceCode: true}, CXXAs: HIP},
		`icpx -fiopenmp -fopenmp-targets=spir64 -xHost`: {CAsCXX: true, OpenMP: true},
		`cl.exe /I inc /external:Isys /DA#1 /FIp.h /openmp:llvm /std:c17 /TC /Users/me/a.c /link /DEBUG`: {
			Options: front.Options{Compiler: front.MSVC, OpenMPVersion: 45}, IncludeDirs: list{"/b/inc"}, SystemDirs: list{"/b/sys"},
			Macros: list{"DA=1"}, ForcedIncludes: list{"p.h"}, OpenMP: true, CStandard: 2017, Language: C},
		`mpif90 -c a.src`: {Language: Foreign},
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
