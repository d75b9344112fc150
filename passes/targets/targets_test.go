package targets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
)

func read(t *testing.T, file, source string, compiler front.Compiler) *front.Unit {
	t.Helper()
	readings, err := driver.Program{Files: map[string]string{file: source}, Options: front.Options{Compiler: compiler}}.Readings()
	if err != nil {
		t.Fatal(err)
	}
	return readings[0]
}

func named(t *testing.T, u *front.Unit, name string) *front.Func {
	t.Helper()
	for _, fn := range u.Funcs {
		if fn.QualifiedName() == name {
			return fn
		}
	}
	t.Fatalf("no function is named %s", name)
	return nil
}

const program = `
inline __host__ __device__ void leaf() {}
inline __host__ __device__ void branch() { leaf(); }
inline __host__ __device__ void hostLeaf() {}
inline __host__ __device__ void unused() {}
inline __host__ __device__ void discarded() {}
__host__ __device__ void exported() { branch(); }
template <class T> __host__ __device__ void generic() {}
constexpr int constant() { return 1; }
struct Guard { __host__ __device__ ~Guard() {} };
struct Shape { __device__ virtual void draw() {} __device__ Shape() {} };
inline __device__ void stored() {}
__device__ void (*pointer)() = stored;
__global__ void kernel() {
  Guard guard;
  Shape shape;
  branch();
  generic<int>();
  if constexpr (false) discarded();
}
void host() { hostLeaf(); kernel<<<1, 1>>>(); }
`

func TestNeeded(t *testing.T) {
	u := read(t, "a.cu", program, front.NVCC)
	info := targets.Compute(u)
	for name, want := range map[string]front.Sides{
		"leaf": front.BothSides, "exported": front.BothSides, "hostLeaf": front.HostSide, "host": front.HostSide,
		"unused": 0, "discarded": 0, "generic": 0, "constant": 0,
		"generic<int>": front.DeviceSide, "Guard::~Guard": front.DeviceSide, "Shape::draw": front.DeviceSide,
		"stored": front.DeviceSide, "kernel": front.DeviceSide,
	} {
		if got := info.Needed(named(t, u, name)); got != want {
			t.Errorf("%s is needed on sides %02b, want %02b", name, got, want)
		}
	}
}

func TestChainPrefersAKernel(t *testing.T) {
	u := read(t, "a.cu", program, front.NVCC)
	info, leaf := targets.Compute(u), named(t, u, "leaf")
	for side, want := range map[front.Sides]string{front.DeviceSide: "branch kernel", front.HostSide: "branch exported"} {
		var users []string
		for _, use := range info.Chain(leaf, side) {
			users = append(users, use.From.Name)
		}
		if got := strings.Join(users, " "); got != want || !strings.HasSuffix(want, " "+info.Root(leaf, side).Name) {
			t.Errorf("on side %02b the chain is %q with the root %s, want %q", side, got, info.Root(leaf, side).Name, want)
		}
	}
}

func TestSpaceDependsOnTheDialect(t *testing.T) {
	for compiler, want := range map[front.Compiler]string{front.NVCC: "host: no attribute", front.Clang: "host-device: constexpr"} {
		fn := named(t, read(t, "a.cu", program, compiler), "constant")
		if got := fmt.Sprintf("%s: %s", fn.Space, spaces.Reason(fn)); got != want {
			t.Errorf("under %s a constexpr function is %q, want %q", compiler, got, want)
		}
	}
}

func TestKey(t *testing.T) {
	u := read(t, "a.cu", `
typedef float real;
namespace solver { __global__ void step(const real *, int const); }
extern "C" int start(int);
static void hidden() {}
namespace { void unnamed() {} }
inline void copied() {}
void vague(Missing);`, front.NVCC)
	for name, want := range map[string]string{
		"solver::step": "solver::step(const float *, int)", "hidden": "", "(unnamed)::unnamed": "", "copied": "", "vague": "",
	} {
		if got := linkname.Key(u, named(t, u, name)); got != want {
			t.Errorf("the key of %s is %q, want %q", name, got, want)
		}
	}
	c := read(t, "a.c", "int start(int n) { return n; }", front.AnyCompiler)
	if inC, inCUDA := linkname.Key(c, named(t, c, "start")), linkname.Key(u, named(t, u, "start")); inC == "" || inC != inCUDA {
		t.Errorf("one C function has the keys %q and %q", inC, inCUDA)
	}
}
