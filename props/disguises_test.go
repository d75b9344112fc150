package props

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// A planted bug is one store, put(a, i), in a setting that makes it wrong.
type planting struct {
	suffix, flags string
	space         string // of the functions that the store goes through
	// setting has the places of the store's subscript and of what else tells the bug from its twin.
	setting    string
	bug, right [2]string
}

var plantings = []planting{
	{".cpp", "-fopenmp", "", "void run(float *a, int n) {\n#pragma omp parallel for\nfor (int i = 0; i < n; i++) {\n%s\n}\n%s}\n",
		[2]string{"i / 2"}, [2]string{"i"}},
	{".cu", "", "__device__ ", "__global__ void run(float *out) {\n__shared__ float a[64];\nint i = threadIdx.x;\n%s\n%s\nout[i] = a[63 - i];\n}\nvoid start(float *out) { run<<<1, 64>>>(out); }\n",
		[2]string{"i"}, [2]string{"i", "__syncthreads();"}},
	{".cpp", "-fopenmp", "", "void run(float *a, float *b, int n) {\n#pragma omp target data map(to: a[0:n]) map(from: b[0:n])\n{\nfor (int i = 0; i < n; i++) {\n%s\n}\n%s\n#pragma omp target\nfor (int i = 0; i < n; i++) b[i] = a[i];\n}\n}\n",
		[2]string{"i"}, [2]string{"i", "#pragma omp target update to(a[0:n])"}},
}

// disguised is a planted bug whose store lies behind layers, innermost first.
type disguised struct {
	planting int
	layers   []string
}

var layers = []string{"helper", "lambda", "struct", "template", "file"}

func (d disguised) Smaller() (all []disguised) {
	for i := range d.layers {
		all = append(all, disguised{d.planting, slices.Delete(slices.Clone(d.layers), i, i+1)})
	}
	return all
}

func (d disguised) String() string { return fmt.Sprint(d.program(true).Files) }

func (d disguised) program(faulty bool) driver.Program {
	p := plantings[d.planting]
	files, declarations := map[string]string{}, ""
	store := func(array, index string) string { return fmt.Sprintf("%s[%[2]s] = %[2]s;", array, index) }
	for n, layer := range d.layers {
		inner, name := store("to", "at"), fmt.Sprint("put", n)
		store = func(array, index string) string { return fmt.Sprintf("%s(%s, %s);", name, array, index) }
		head := fmt.Sprintf("%svoid %s(float *to, int at)", p.space, name)
		switch layer {
		case "helper":
			declarations += "static " + head + " { " + inner + " }\n"
		case "template":
			declarations += fmt.Sprintf("template <class T> %svoid %s(T *to, int at) { %s }\n", p.space, name, inner)
		case "struct":
			declarations += fmt.Sprintf("struct View%d { float *to; %svoid put(int at) const { %s } };\n", n, p.space, inner)
			store = func(array, index string) string { return fmt.Sprintf("View%d{%s}.put(%s);", n, array, index) }
		case "lambda":
			store = func(array, index string) string {
				return fmt.Sprintf("{ float *held%[1]d = %[2]s; auto f = [&](int at) { float *to = held%[1]d; %[3]s }; f(%[4]s); }", n, array, inner, index)
			}
		case "file":
			files[name+p.suffix], declarations = declarations+head+" { "+inner+" }\n", head+";\n"
		}
	}
	parts := p.right
	if faulty {
		parts = p.bug
	}
	files["main"+p.suffix] = declarations + fmt.Sprintf(p.setting, store("a", parts[0]), parts[1])
	if p.space != "" {
		p.flags = "-rdc=true"
	}
	return driver.Program{Files: files, Flags: strings.Fields(p.flags)}
}

func TestDisguisesChangeNothing(t *testing.T) {
	hold(t, func(r *rand.Rand) disguised {
		d := disguised{planting: r.Intn(len(plantings))}
		for range r.Intn(6) {
			d.layers = append(d.layers, layers[r.Intn(len(layers))])
		}
		return d
	}, func(d disguised, _ *rand.Rand) string {
		isBug := func(f finding.Finding) bool {
			return strings.Contains(f.Check, "race") || strings.Contains(f.Check, "datamove")
		}
		if !slices.ContainsFunc(check(d.program(true)), isBug) {
			return "the bug is missed"
		} else if findings := check(d.program(false)); len(findings) > 0 {
			return "the correct twin has findings:\n" + describe(findings)
		}
		return ""
	})
}
