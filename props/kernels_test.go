package props

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/internal/driver"
)

// These tests run generated kernels for every thread of a block, and compare what happens with what the checks say.

const (
	blockThreads = 64
	sharedLength = 128
	kernelRounds = 3
)

// formula is an expression in the thread t and the round k, as source and as a function.
type formula struct {
	text string
	at   func(t, k int) int
}

func randomSubscript(r *rand.Rand) formula {
	c := 1 + r.Intn(3)
	return []formula{
		{"t", func(t, k int) int { return t }},
		{"t", func(t, k int) int { return t }},
		{"t + 64", func(t, k int) int { return t + 64 }},
		{fmt.Sprint("t + ", c), func(t, k int) int { return t + c }},
		{fmt.Sprint("t ^ ", c), func(t, k int) int { return t ^ c }},
		{"63 - t", func(t, k int) int { return 63 - t }},
		{"2 * t + (k & 1)", func(t, k int) int { return 2*t + k&1 }},
		{"(k & 1) * 64 + t", func(t, k int) int { return k&1*64 + t }},
		{"(t + 32) % 64", func(t, k int) int { return (t + 32) % 64 }},
		{"t / 2", func(t, k int) int { return t / 2 }},
		{"2 * t + k", func(t, k int) int { return 2*t + k }},
		{"k", func(t, k int) int { return k }},
	}[r.Intn(12)]
}

func randomCondition(r *rand.Rand) formula {
	holds := func(text string, test func(t, k int) bool) formula {
		return formula{text, func(t, k int) int { return map[bool]int{true: 1}[test(t, k)] }}
	}
	if r.Intn(2) == 0 {
		return holds("true", func(t, k int) bool { return true })
	}
	return []formula{
		holds("t == 0", func(t, k int) bool { return t == 0 }),
		holds("t < 32", func(t, k int) bool { return t < 32 }),
		holds("t % 2 == 0", func(t, k int) bool { return t%2 == 0 }),
		holds("t < (32 >> k)", func(t, k int) bool { return t < 32>>k }),
		holds("k == 1", func(t, k int) bool { return k == 1 }),
		holds("k > 0", func(t, k int) bool { return k > 0 }),
	}[r.Intn(6)]
}

type stepKind int

const (
	reads stepKind = iota
	writes
	waits
)

// step is one statement in the loop of a kernel.
type step struct {
	kind           stepKind
	when, element  formula
	spelledThrough int // the helper or wrapper that it goes through
}

type generatedKernel []step

func newKernel(r *rand.Rand) generatedKernel {
	kernel := make(generatedKernel, 2+r.Intn(5))
	for i := range kernel {
		kernel[i] = step{stepKind(r.Intn(3)), randomCondition(r), randomSubscript(r), r.Intn(4)}
	}
	return kernel
}

func (kernel generatedKernel) Smaller() (all []generatedKernel) {
	for i := range kernel {
		all = append(all, slices.Delete(slices.Clone(kernel), i, i+1))
	}
	return all
}

// Each thread stores a value of its own, so that any two writes to one element clash.
var spellings = [...][4]string{
	reads:  {"sum += s[%s];", "sum += get(s, %s);", "sum += View{s}[%s];", "[&](int i) { sum += s[i]; }(%s);"},
	writes: {"s[%s] = t;", "put(s + (%s), t);", "View{s}[%s] = t;", "[&](int i) { s[i] = t; }(%s);"},
	waits:  {"__syncthreads();%.0s", "wait();%.0s", "cooperative_groups::this_thread_block().sync();%.0s", "[] { __syncthreads(); }();%.0s"},
}

func (kernel generatedKernel) String() string {
	var body strings.Builder
	for _, s := range kernel {
		fmt.Fprintf(&body, "    if (%s) "+spellings[s.kind][s.spelledThrough]+"\n", s.when.text, s.element.text)
	}
	return fmt.Sprintf(`
#include <cooperative_groups.h>
template <class T> __device__ T get(const T *from, int i) { return from[i]; }
__device__ void put(int *to, int value) { *to = value; }
__device__ void wait() { __syncthreads(); }
struct View { int *data; __device__ int &operator[](int i) const { return data[i]; } };
__global__ void kernel(int *out) {
  __shared__ int s[%d];
  int t = threadIdx.x, sum = 0;
  for (int k = 0; k < %d; k++) {
%s  }
  out[t] = sum;
}
void run(int *out) { kernel<<<1, %d>>>(out); }
`, sharedLength, kernelRounds, &body, blockThreads)
}

// execute returns the checks that have something to find in the kernel.
func (kernel generatedKernel) execute() (faults map[string]bool) {
	faults = map[string]bool{}
	type users struct{ readers, writers []int }
	phase := map[int]users{}
	others := func(threads []int, t int) bool {
		return slices.ContainsFunc(threads, func(other int) bool { return other != t })
	}
	for k := range kernelRounds {
		for _, s := range kernel {
			active := 0
			for t := range blockThreads {
				if s.when.at(t, k) == 0 {
					continue
				}
				active++
				switch element, u := s.element.at(t, k), phase[s.element.at(t, k)]; {
				case s.kind == waits:
				case element >= sharedLength:
					faults["cudabounds"] = true
				case s.kind == reads:
					faults["cudasharedrace"] = faults["cudasharedrace"] || others(u.writers, t)
					phase[element] = users{append(u.readers, t), u.writers}
				default:
					faults["cudasharedrace"] = faults["cudasharedrace"] || others(u.writers, t) || others(u.readers, t)
					phase[element] = users{u.readers, append(u.writers, t)}
				}
			}
			if s.kind == waits && active > 0 {
				faults["cudabarrier"] = faults["cudabarrier"] || active < blockThreads
				clear(phase)
			}
		}
	}
	return faults
}

func TestKernelsAgainstExecution(t *testing.T) {
	outcomes, missed := map[string]int{}, 0
	hold(t, newKernel, func(kernel generatedKernel, _ *rand.Rand) string {
		faults, found := kernel.execute(), map[string]bool{}
		findings := check(driver.Program{Files: map[string]string{"k.cu": kernel.String()}})
		for _, f := range findings {
			found[f.Check] = true
		}
		for _, name := range [...]string{"cudabarrier", "cudabounds", "cudasharedrace"} {
			if name == "cudasharedrace" && faults["cudabarrier"] {
				continue // what a broken barrier orders is undefined
			}
			// A race may need two threads that the sample lacks.
			if outcomes[fmt.Sprint(name, faults[name])]++; name == "cudasharedrace" && faults[name] && !found[name] {
				missed++
			} else if found[name] != faults[name] {
				return fmt.Sprintf("execution says %v for %s, but the findings are:\n%s", faults[name], name, describe(findings))
			}
		}
		return ""
	})
	if races := outcomes[fmt.Sprint("cudasharedrace", true)]; missed > 1+races/50 {
		t.Errorf("missed %d of %d races", missed, races)
	}
	if t.Log(missed, "races missed;", outcomes); len(outcomes) < 6 {
		t.Errorf("some check met only faulty kernels, or only correct ones: %v", outcomes)
	}
}
