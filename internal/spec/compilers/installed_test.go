package compilers_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// readings returns the options under which hpcvet reads a file that tells all GPUs apart.
func readings(t *testing.T, argv []string, path string) (all []front.Options) {
	flags, err := buildflags.Command(argv, buildflags.Place{Dir: filepath.Dir(path)})
	if err != nil {
		t.Fatal(err)
	}
	unit, err := load.Load(load.Request{Path: path, Flags: flags}, &pp.Cache{})
	if err != nil {
		t.Fatal(err)
	}
	options := unit.Readings[0].Options
	if options.GPU == front.NoModel {
		return []front.Options{options}
	}
	options.Sides = front.DeviceSide
	return flags.Devices(options)
}

func run(t *testing.T, argv ...string) string {
	if _, err := exec.LookPath(argv[0]); err != nil {
		t.Skip("needs " + argv[0])
	}
	out, err := exec.CommandContext(t.Context(), argv[0], argv[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func emptyFile(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

var (
	// unlisted macros are built in, and -dM does not show them; or they come with the C library.
	unlisted = regexp.MustCompile(`^__(DATE|TIME|TIMESTAMP|STDC_EMBED.*|STDC_IEC_559)__$|^__hpcvet_`)
	// roughly defined macros differ between minor releases, or in how their value is spelled.
	roughly = regexp.MustCompile(`MINOR|minor|PATCH|patch|^__VERSION__|_version_|_VER|_TYPE__|_M(AX|IN)__|EPSILON|PREFIX|ALIGNMENT|^__cpp_`)
	// sized macros describe types, which each compiler does in its own selection of them.
	sized = regexp.MustCompile(`_WIDTH__$|^__SIG_ATOMIC|^__FLOAT_WORD|^__FLT_EVAL|^__REGISTER`)
)

func compare(t *testing.T, real map[string]string, o *front.Options, names []string) {
	for _, name := range names {
		ours := compilers.Macro(name, o)
		theirs, defined := real[name]
		switch {
		case unlisted.MatchString(name), sized.MatchString(name) && !defined:
		case defined != (ours != ""), defined && !roughly.MatchString(name) && ours != theirs:
			t.Errorf("%s for %q: the compiler has %q (defined: %v), the table %q", name, o.Processor, theirs, defined, ours)
		}
	}
}

func TestAgainstGCCAndClang(t *testing.T) {
	commands := []string{
		"clang-22 -x c++ -std=c++20 -fopenmp -fopenmp-version=45",
		"clang-22 -x c++ -fno-exceptions -fno-rtti -ffast-math -fopenmp-simd",
		"clang-22 -x c++ -fno-rtti -frtti -fopenacc",
		"gcc-12 -x c++ -fno-exceptions -fno-rtti -ffast-math -fopenmp-simd",
		"gcc-12 -x c++ -std=c++14 -fopenmp",
		"clang-22 -x cuda -nogpulib -nogpuinc --cuda-device-only --offload-arch=sm_90a -fgpu-rdc",
	}
	for _, gpu := range []string{"gfx803", "gfx90a:xnack+", "gfx1100", "gfx9-4-generic -fgpu-default-stream=per-thread"} {
		commands = append(commands, "clang-22 -x hip -nogpulib -nogpuinc --cuda-device-only --offload-arch="+gpu)
	}
	for major := 7; major <= 22; major++ {
		commands = append(commands, fmt.Sprintf("clang-%d -fopenmp", major))
		if major <= 15 {
			commands = append(commands, fmt.Sprintf("gcc-%d -fopenmp", major), fmt.Sprintf("gcc-%d -fopenacc", major))
		}
	}
	for _, command := range commands {
		t.Run(command, func(t *testing.T) {
			argv, path := strings.Fields(command), emptyFile(t, "empty.c")
			real, names := map[string]string{}, compilers.MacroNames()
			for _, match := range regexp.MustCompile(`(?m)^#define (\w+) ?(.*)$`).FindAllStringSubmatch(run(t, append(argv, "-dM", "-E", path)...), -1) {
				if real[match[1]] = match[2]; compilers.TellsGPUsApart(match[1]) {
					names = append(names, match[1])
				}
			}
			// These come from the runtime's headers, which the commands leave out.
			names = slices.DeleteFunc(names, func(name string) bool { return name == "__CUDACC__" || name == "__HIP_PLATFORM_AMD__" })
			compare(t, real, &readings(t, argv, path)[0], names)
		})
	}
}

func TestAgainstNVCC(t *testing.T) {
	for _, flags := range []string{
		"-arch=sm_80", "-arch=sm_90a", "-arch=sm_120f", "-arch=compute_80 -code=sm_86", "-arch=all-major", "-arch=all",
		"-gencode arch=compute_100a,code=sm_100a -gencode arch=compute_80,code=sm_86",
		"-arch=sm_80 -G --default-stream per-thread -rdc=true --extended-lambda --expt-relaxed-constexpr",
	} {
		t.Run(flags, func(t *testing.T) {
			if !strings.Contains(run(t, "nvcc", "--version"), "release 12.9") {
				t.Skip("needs nvcc 12.9")
			}
			argv, path := append([]string{"nvcc"}, strings.Fields(flags)...), emptyFile(t, "empty.cu")
			passes := map[string]map[string]string{}
			for line := range strings.Lines(run(t, append(argv, "-dryrun", "-c", path)...)) {
				real := map[string]string{}
				for _, match := range regexp.MustCompile(` -D(\w+)(?:=(\S+))?`).FindAllStringSubmatch(line, -1) {
					if real[match[1]] = match[2]; match[2] == "" {
						real[match[1]] = "1"
					}
				}
				if strings.Contains(line, " -E ") && real["__CUDA_ARCH__"] != "" {
					passes[real["__CUDA_ARCH__"]+" "+real["__CUDA_ARCH_FAMILY_SPECIFIC__"]] = real
				}
			}
			ours := readings(t, argv, path)
			if len(ours) != len(passes) {
				t.Fatalf("nvcc compiles for %d GPUs, and hpcvet reads for %d", len(passes), len(ours))
			}
			names := slices.DeleteFunc(compilers.MacroNames(), func(name string) bool { return !strings.Contains(name, "CUDA") && !strings.Contains(name, "NVCC") })
			for _, o := range ours {
				real := passes[compilers.Macro("__CUDA_ARCH__", &o)+" "+compilers.Macro("__CUDA_ARCH_FAMILY_SPECIFIC__", &o)]
				compare(t, real, &o, append(names, "__CUDA_ARCH_FEAT_SM90_ALL", "__CUDA_ARCH_FEAT_SM100_ALL", "__CUDA_ARCH_FEAT_SM120_ALL"))
			}
		})
	}
}
