//go:build unix

package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/driver/resultfile"
)

// treeTable checks a large tree in one run, on one core and on two.
func treeTable(scratch string) (err error) {
	root := filepath.Join(*projects, "HeCBench")
	var on [3]cost
	for cores := 1; cores <= 2; cores++ {
		if on[cores], err = measure(*runs, 2, []string{fmt.Sprint("GOMAXPROCS=", cores)}, *hpcvet, "-quiet", root); err != nil {
			return err
		}
	}
	units, size, err := bytesRead(root, filepath.Join(scratch, "results"))
	if err != nil {
		return err
	}
	limit, err := goParserSpeed()
	if err != nil {
		return err
	}
	speed := size / on[1].cpu.Seconds()
	fmt.Printf("%d units, %.0f MB of source with each file counted once.\n\n", units, size/1e6)
	fmt.Println("| cores | wall time | CPU time | memory |\n| --- | --- | --- | --- |")
	for cores := 1; cores <= 2; cores++ {
		fmt.Printf("| %d | %.1f s | %.1f s | %.0f MB |\n", cores, on[cores].wall.Seconds(), on[cores].cpu.Seconds(), on[cores].megabytes)
	}
	fmt.Printf("\nTwo cores are %.2f× as fast as one. One core checks %.1f MB/s, and go/parser reads %.1f MB/s: 1/%.1f.\n",
		on[1].wall.Seconds()/on[2].wall.Seconds(), speed/1e6, limit/1e6, limit/speed)
	return nil
}

// againTable compares a run that fills an empty cache with the next one, and with one that has no cache.
func againTable(scratch string) error {
	fmt.Println("| project | no cache | first run | second run | first to second |\n| --- | --- | --- | --- | --- |")
	for _, name := range []string{"cuda-samples", "HeCBench", "whisper.cpp"} {
		var costs [3]cost
		for i, store := range []string{"off", filepath.Join(scratch, name), filepath.Join(scratch, name)} {
			c, err := measure([]int{1, 1, *runs}[i], 2, []string{cache.Variable + "=" + store}, *hpcvet, "-quiet", filepath.Join(*projects, name))
			if costs[i] = c; err != nil {
				return err
			}
		}
		fmt.Printf("| %s | %v | %v | %v | %.1f× |\n", name, costs[0], costs[1], costs[2], costs[1].over(costs[2]))
	}
	return nil
}

// bytesRead returns the number of units in a tree, and the size of the files that they read.
func bytesRead(root, results string) (units int, size float64, err error) {
	if _, err := measure(1, 2, nil, *hpcvet, "-save", results, root); err != nil {
		return 0, 0, err
	}
	data, err := os.ReadFile(results)
	if err != nil {
		return 0, 0, fmt.Errorf("hpcvet did not check %s: %w", root, err)
	}
	contents, err := resultfile.Decode(data)
	if err != nil {
		return 0, 0, err
	}
	seen := map[string]bool{}
	for _, unit := range contents.Units {
		for _, path := range unit.Files {
			if info, err := os.Stat(path); err == nil && !seen[path] {
				seen[path] = true
				size += float64(info.Size())
			}
		}
	}
	return len(contents.Units), size, nil
}

// goParserSpeed returns the bytes per second of CPU time at which go/parser reads Go's own tree.
func goParserSpeed() (float64, error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return 0, err
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	cpu := func() time.Duration {
		var usage syscall.Rusage
		syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	size, start := 0, cpu()
	tree := os.DirFS(filepath.Join(strings.TrimSpace(string(goroot)), "src"))
	err = fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		} else if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".go") {
			return err
		}
		text, err := fs.ReadFile(tree, path)
		if err == nil {
			size += len(text)
			_, err = parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		}
		return err
	})
	return float64(size) / (cpu() - start).Seconds(), err
}

// repeat joins n copies of text, with @ in each replaced by its number.
func repeat(n int, text, separator string) string {
	copies := make([]string, n)
	for i := range copies {
		copies[i] = strings.ReplaceAll(text, "@", fmt.Sprint(i))
	}
	return strings.Join(copies, separator)
}

const (
	loopFunction = `double sum@(const double *a, int n) {
  double s = 0;
#pragma omp parallel for reduction(+:s)
  for (int i = 0; i < n; i++) s += a[i] * @;
  return s;
}`
	kernelFunction = `__device__ float half@(float x) { return x / 2; }
__global__ void scale@(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = half@(a[i]);
}
void run@(float *a, int n) { scale@<<<n / 256 + 1, 256>>>(a, n); }`
)

// growth is a family of programs. The usual size is large enough that start-up
// does not hide how the time grows.
type growth struct {
	what  string
	usual int
	files func(n int) map[string]string
}

func growths() []growth {
	one := func(name string, text func(n int) string) func(int) map[string]string {
		return func(n int) map[string]string { return map[string]string{name: text(n)} }
	}
	region := func(directive string) func(int) string {
		return func(n int) string {
			return "void f(double *a, const double *b, int n) {\n#pragma " + directive + "\nfor (int i = 0; i < n; i++) {\n" +
				repeat(n, "double t@ = b[i + @]; a[i] += t@;", "\n") + "\n}\n}\n"
		}
	}
	return []growth{
		{"files", 200, func(n int) map[string]string {
			files := map[string]string{}
			for i := range n {
				files[fmt.Sprint("unit", i, ".cu")] = repeat(5, strings.ReplaceAll(kernelFunction+"\n"+loopFunction, "@", fmt.Sprint(i, "@")), "\n")
			}
			return files
		}},
		{"OpenMP functions in a file", 500, one("a.c", func(n int) string { return repeat(n, loopFunction, "\n") })},
		{"kernels in a file", 500, one("a.cu", func(n int) string { return repeat(n, kernelFunction, "\n") })},
		{"statements in an OpenMP region", 500, one("a.c", region("omp parallel for"))},
		{"statements in an OpenACC region", 500, one("a.c", region("acc parallel loop present(a, b)"))},
		{"regions in a function", 200, one("a.c", func(n int) string {
			return "void f(double *a, double *b, int n) {\nint i;\ndouble t;\n" +
				repeat(n, "#pragma omp parallel for private(t)\nfor (i = 0; i < n; i++) { t = b[i + @]; a[i] += t; }", "\n") + "\n}\n"
		})},
		{"offloaded regions in a function", 200, one("a.c", func(n int) string {
			return "void f(double *a, double *b, int n) {\n#pragma acc data copy(a[0:n]) copyin(b[0:n])\n{\n" +
				repeat(n, "#pragma acc parallel loop\nfor (int i = 0; i < n; i++) a[i] += @ * b[i];", "\n") + "\n}\n}\n"
		})},
		{"tasks in a function", 200, one("a.c", func(n int) string {
			return "void f(double *a, double *sum) {\n#pragma omp parallel\n#pragma omp single\n{\n" +
				repeat(n, "#pragma omp task depend(out: a[@])\na[@] = @;\n#pragma omp task depend(in: a[@]) depend(inout: sum[0])\nsum[0] += a[@];", "\n") + "\n}\n}\n"
		})},
		{"statements in a kernel", 500, one("a.cu", func(n int) string {
			return "__global__ void k(float *a) {\n__shared__ float s[256];\nint i = threadIdx.x;\n" +
				repeat(n, "s[i] = a[i + @]; __syncthreads(); a[i] += s[255 - i]; __syncthreads();", "\n") + "\n}\n"
		})},
		{"Fortran procedures in a file", 500, one("a.f90", func(n int) string {
			return "module m\ncontains\n" + repeat(n, "subroutine s@(a, n)\nreal a(n)\n!$omp parallel do default(none) shared(a, n)\ndo i = 1, n\na(i) = @\nend do\nend", "\n") + "\nend\n"
		})},
		{"Fortran regions in a procedure", 500, one("a.f90", func(n int) string {
			return "subroutine s(a, n)\nreal a(n)\n" + repeat(n, "!$omp parallel do default(none) shared(a, n) private(t@)\ndo i = 1, n\nif (i == @) cycle\nt@ = i\na(i) = t@\nend do", "\n") + "\nend\n"
		})},
		{"variables in a clause", 1000, one("a.c", func(n int) string {
			return "void f(void) {\nint " + repeat(n, "v@ = 0", ", ") + ";\n#pragma omp parallel firstprivate(" + repeat(n, "v@", ", ") +
				")\n{\n" + repeat(n, "v@++;", "\n") + "\n}\n}\n"
		})},
	}
}

// growthTable compares each family at its usual size and at ten times that.
func growthTable(scratch string) error {
	fmt.Println("| ten times the | usual size | CPU time | ten times | ratio | memory |\n| --- | --- | --- | --- | --- | --- |")
	for _, g := range growths() {
		var costs []cost
		for _, n := range []int{g.usual, 10 * g.usual} {
			dir, err := os.MkdirTemp(scratch, "")
			if err != nil {
				return err
			}
			for name, text := range g.files(n) {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
					return err
				}
			}
			c, err := measure(*runs, 1, nil, *hpcvet, "-quiet", dir)
			if err != nil {
				return err
			}
			costs = append(costs, c)
		}
		fmt.Printf("| %s | %d | %v | %v | %.1f× | %.0f MB to %.0f MB |\n", g.what, g.usual, costs[0], costs[1],
			costs[1].over(costs[0]), costs[0].megabytes, costs[1].megabytes)
	}
	return nil
}
