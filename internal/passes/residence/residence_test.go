package residence_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/passes/residence"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// copies says which side has the latest values of an array, as running the program would leave them.
type copies struct{ host, device, readStale bool }

var steps = []struct {
	code string
	run  func(*copies)
}{
	{"for (int i = 0; i < 8; i++) a[i] = i;", func(c *copies) { c.host, c.device = true, false }},
	{"for (int i = 0; i < 8; i++) out[i] += a[i];", func(c *copies) { c.readStale = c.readStale || !c.host }},
	{"#pragma omp target\nfor (int i = 0; i < 8; i++) a[i] = i;", func(c *copies) { c.host, c.device = false, true }},
	{"#pragma omp target map(out[0:8])\nfor (int i = 0; i < 8; i++) out[i] += a[i];", func(c *copies) { c.readStale = c.readStale || !c.device }},
	{"#pragma omp target update to(a[0:8])", func(c *copies) { c.device = c.host }},
	{"#pragma omp target update from(a[0:8])", func(c *copies) { c.host = c.device }},
}

// randomProgram returns functions that use one array on both sides, and whether running them reads old values.
// A copy never replaces newer values, since that may be meant.
func randomProgram(r *rand.Rand, name string) (text string, faulty bool) {
	var helpers, body strings.Builder
	state := copies{host: true, device: true}
	for n := range 2 + r.IntN(5) {
		step, after := steps[r.IntN(len(steps))], state
		if step.run(&after); !after.host && !after.device {
			continue
		}
		state = after
		switch r.IntN(4) {
		case 0:
			fmt.Fprintf(&helpers, "static void %s_%d(int *a, int *out) {\n%s\n}\n", name, n, step.code)
			fmt.Fprintf(&body, "%s_%d(a, out);\n", name, n)
		case 1:
			fmt.Fprintf(&body, "for (int k = 0; k < 3; k++) {\n%s\n}\n", step.code)
		default:
			fmt.Fprintln(&body, step.code)
		}
	}
	return fmt.Sprintf("%svoid %s(int *out) {\nint room[8] = {0}, *a = room;\n#pragma omp target data map(to: a[0:8])\n{\n%s}\n}\n", &helpers, name, &body), state.readStale
}

// The pass must never see a stale read that running does not show. It lets some go,
// where each side has used its own values and so may be meant to have them.
func TestAgainstExecution(t *testing.T) {
	const programs = 500
	r := rand.New(rand.NewPCG(5, 6))
	var faults, missed int
	for range programs {
		text, faulty := randomProgram(r, "f")
		found := false
		probe := &analysis.Analyzer{Name: "probe", Doc: "collect faults", Requires: []*analysis.Analyzer{unit.Analyzer, residence.Analyzer},
			Run: unit.Each(func(u *unit.Reading) { found = len(residence.Of(u)) > 0 })}
		if _, err := driver.CheckText([]*analysis.Analyzer{probe}, "a.c", text, "-fopenmp"); err != nil {
			t.Fatal(err)
		}
		switch {
		case found && !faulty:
			t.Errorf("false fault in\n%s", text)
		case faulty && !found:
			missed++
			t.Logf("missed the stale read in\n%s", text)
		}
		if faulty {
			faults++
		}
	}
	if faults < programs/5 || missed > faults/20 {
		t.Errorf("missed %d of %d stale reads in %d programs", missed, faults, programs)
	}
}
