package props

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// CallGraph is a CUDA program whose functions do nothing but call earlier ones.
type CallGraph []Function

// Function is one function of a call graph.
type Function struct {
	Space  front.Space // Host, Device, HostDevice or Kernel
	Inline bool
	Calls  []int // indices of earlier functions that are no kernels
}

var spaces = []front.Space{front.Host, front.Device, front.HostDevice, front.HostDevice, front.HostDevice, front.Kernel}

func attributes(space front.Space) string {
	return map[front.Space]string{
		front.Host: "__host__", front.Device: "__device__", front.HostDevice: "__host__ __device__", front.Kernel: "__global__",
	}[space]
}

// NewCallGraph returns a random call graph.
func NewCallGraph(r *rand.Rand) CallGraph {
	g := make(CallGraph, 2+r.Intn(7))
	for i := range g {
		f := Function{Space: pick(r, spaces)}
		f.Inline = f.Space != front.Kernel && r.Intn(4) > 0
		for callee := range i {
			// A call that is plainly on the wrong side ends the search for the subtle ones.
			plain := f.Space != front.HostDevice && !g[callee].runsOn(f.side())
			if g[callee].Space != front.Kernel && r.Intn(3) == 0 && (!plain || r.Intn(8) == 0) {
				f.Calls = append(f.Calls, callee)
			}
		}
		g[i] = f
	}
	return g
}

// side returns the sides on which the body of f may run.
func (f Function) side() front.Sides {
	switch f.Space {
	case front.Host:
		return front.HostSide
	case front.HostDevice:
		return front.BothSides
	}
	return front.DeviceSide
}

func (f Function) runsOn(side front.Sides) bool { return f.side()&side != 0 }

// Function returns the text of the graph with a prefix on its names. Each call has a line of its own.
func (g CallGraph) Function(prefix string) string {
	var text strings.Builder
	for i, f := range g {
		if f.Inline {
			text.WriteString("inline ")
		}
		fmt.Fprintf(&text, "%s void %s_%d() {\n", attributes(f.Space), prefix, i)
		for _, callee := range f.Calls {
			fmt.Fprintf(&text, "  %s_%d();\n", prefix, callee)
		}
		text.WriteString("}\n")
	}
	return text.String()
}

func (g CallGraph) String() string { return "\n" + g.Function("f") }

// WrongCalls returns the lines of the calls that Clang's rules forbid: a call
// across sides, which in a host-device function counts only on a side where
// code that is always emitted leads to it.
func (g CallGraph) WrongCalls() []int { return g.wrongCalls(false) }

// wrongCalls can also follow a call that is itself wrong to those behind it.
func (g CallGraph) wrongCalls(beyond bool) (lines []int) {
	needed := make([]front.Sides, len(g))
	for i, f := range slices.Backward(g) {
		if !f.Inline {
			needed[i] = f.side()
		}
		for _, callee := range f.Calls {
			if needed[callee] |= needed[i] & g[callee].side(); beyond {
				needed[callee] |= needed[i]
			}
		}
	}
	line := 1
	for i, f := range g {
		sides := needed[i]
		if f.Space != front.HostDevice {
			sides = f.side()
		}
		for _, callee := range f.Calls {
			if line++; sides&^g[callee].side() != 0 {
				lines = append(lines, line)
			}
		}
		line += 2
	}
	return lines
}

// Smaller returns the graphs that lack the last function or one call.
func (g CallGraph) Smaller() (all []CallGraph) {
	if len(g) > 1 {
		all = append(all, g[:len(g)-1])
	}
	for i, f := range g {
		for k := range f.Calls {
			fewer := slices.Clone(g)
			fewer[i].Calls = slices.Delete(slices.Clone(f.Calls), k, k+1)
			all = append(all, fewer)
		}
	}
	return all
}

// Aggregate is a class whose implicit constructor must call those of its
// fields, each of which has one space, and a function that makes such an object.
type Aggregate struct {
	Fields []front.Space
	User   front.Space
}

// NewAggregate returns a random aggregate.
func NewAggregate(r *rand.Rand) Aggregate {
	a := Aggregate{User: pick(r, []front.Space{front.Host, front.Device, front.Kernel})}
	for range 1 + r.Intn(4) {
		a.Fields = append(a.Fields, pick(r, spaces[:len(spaces)-1]))
	}
	return a
}

// Usable reports whether the user can run the constructor of every field.
func (a Aggregate) Usable() bool {
	side := Function{Space: a.User}.side()
	return !slices.ContainsFunc(a.Fields, func(field front.Space) bool { return !Function{Space: field}.runsOn(side) })
}

func (a Aggregate) String() string {
	var parts, fields strings.Builder
	for i, space := range a.Fields {
		fmt.Fprintf(&parts, "struct Part%d { %s Part%[1]d() {} };\n", i, attributes(space))
		fmt.Fprintf(&fields, "Part%d part%[1]d; ", i)
	}
	return fmt.Sprintf("%sstruct Whole { %s};\n%s void use() { Whole whole; }\n", &parts, &fields, attributes(a.User))
}

// Smaller returns the aggregates that lack one field.
func (a Aggregate) Smaller() (all []Aggregate) {
	for i := range a.Fields {
		all = append(all, Aggregate{slices.Delete(slices.Clone(a.Fields), i, i+1), a.User})
	}
	return all
}
