// Package cudaarch finds uses of __CUDA_ARCH__ that the host cannot honour.
package cudaarch

import (
	_ "embed"
	"fmt"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudaarch",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      run,
}

func run(pass *analysis.Pass) (any, error) {
	// The two readings of a file are compared by what they make of each place.
	earlier := map[string]map[front.Position]string{}
	for u := range unit.All(pass) {
		if u.Options.GPU == front.NoModel || len(u.MacroTests) == 0 {
			continue
		}
		checkHostCode(u)
		if u.Options.Sides == front.BothSides {
			continue
		}
		if other := earlier[u.Path]; other != nil {
			compare(u, other)
			delete(earlier, u.Path)
			continue
		}
		earlier[u.Path] = map[front.Position]string{}
		for _, fact := range agreements(u) {
			fact.record(earlier[u.Path], u)
		}
	}
	return nil, nil
}

// checkHostCode reports a test inside a function that only the host runs.
func checkHostCode(u *unit.Reading) {
	for _, test := range u.MacroTests {
		if !isArch(test.Macro) {
			continue
		}
		var inner *front.Func
		for _, fn := range u.Funcs {
			body := fn.Body
			holdsTest := body != nil && body.First.Token() < test.Chosen.First.Token() && test.Chosen.Last.Token() < body.Last.Token()
			if holdsTest && (inner == nil || inner.Body.First.Token() < body.First.Token()) {
				inner = fn
			}
		}
		// A test that only hides host code from the device's pass is fair.
		forDevice := u.Options.Sides == front.DeviceSide && test.Chosen.First <= test.Chosen.Last
		if inner != nil && inner.Space == front.Host && (test.ByValue || forDevice) && test.Origin <= front.ProjectHeader {
			unit.ReportAt(u.Pass, unit.Warning, test.Position, "%s is not defined when the host function '%s' is compiled, so this test gives one answer on every GPU",
				test.Macro, inner.Name).Done()
		}
	}
}

func isArch(macro string) bool { return macro == "__CUDA_ARCH__" || macro == "__HIP_DEVICE_COMPILE__" }

// agreement is something that both sides must read alike.
type agreement struct {
	pos         front.Pos
	what, value string
	consequence string
}

// record notes the value at the agreement's place, unless it has several.
func (a agreement) record(values map[front.Position]string, u *unit.Reading) {
	at := u.Locate(a.pos).Position
	if old, seen := values[at]; seen && old != a.value {
		values[at] = ""
	} else {
		values[at] = a.value
	}
}

func compare(u *unit.Reading, other map[front.Position]string) {
	facts, own := agreements(u), map[front.Position]string{}
	for _, fact := range facts {
		fact.record(own, u)
	}
	for _, fact := range facts {
		at := u.Locate(fact.pos).Position
		if own[at] == "" || other[at] == "" || own[at] == other[at] {
			continue
		}
		host, device := other[at], own[at]
		if u.Options.Sides == front.HostSide {
			host, device = device, host
		}
		f := u.Warnf(fact.pos, "%s is %s on the host but %s on the device: %s", fact.what, host, device, fact.consequence)
		if test := nearestTest(u, fact.pos); test != nil {
			f.NoteAt(test.Position, "%s is tested here, and is not defined for the host", test.Macro)
		}
	}
}

// nearestTest returns the last test that begins before the end of the line of pos,
// or else the first.
func nearestTest(u *unit.Reading, pos front.Pos) *front.MacroTest {
	var nearest *front.MacroTest
	for i, test := range u.MacroTests {
		if test.Origin <= front.ProjectHeader && (nearest == nil || test.Chosen.First.Token() <= pos.Token()) {
			nearest = &u.MacroTests[i]
		}
	}
	return nearest
}

// agreements lists the signatures of kernels, the types of variables in GPU
// memory, the classes that those involve, and the constants of launches.
func agreements(u *unit.Reading) (list []agreement) {
	seen := map[*front.Class]bool{}
	var addClass func(t *front.Type)
	addClass = func(t *front.Type) {
		for t.Elem != nil {
			t = t.Elem
		}
		class := t.Class
		if t.Kind != front.Record || seen[class] || class.Model || class.Lambda != nil || !class.Defined || class.Partial {
			return
		}
		seen[class] = true
		if class.TemplateArgs == nil {
			list = append(list, agreement{class.Pos, "the layout of '" + class.Name + "'", layout(u, class), "kernels are given objects that they read differently"})
		}
		for _, field := range class.Fields {
			addClass(field.Type)
		}
	}
	for _, fn := range u.Funcs {
		if fn.Space == front.Kernel && !fn.Templated {
			for _, param := range fn.Params {
				addClass(param.Type)
			}
			if fn.Pattern == nil {
				list = append(list, agreement{fn.Pos, "the parameter list of the kernel '" + fn.Name + "'", signature(fn), "a launch does not find the kernel"})
			}
		}
		if fn.Space == front.Host && fn.Pattern == nil && !fn.Templated {
			list = append(list, launchConstants(u, fn)...)
		}
	}
	for _, v := range u.Vars {
		if v.Kind == front.Global && !v.Templated && v.Memory >= front.DeviceMemory && v.Memory != front.SharedMemory {
			list = append(list, agreement{v.Pos, "the type of '" + v.Name + "'", spell(v.Type), "copies to and from it go wrong"})
			addClass(v.Type)
		}
	}
	return list
}

// spell writes a type with its typedefs seen through, or "" if it is not known.
func spell(t *front.Type) string {
	if !t.FullyKnown() {
		return ""
	}
	return canonical(t).String()
}

func canonical(t *front.Type) *front.Type {
	plain := *t
	plain.Alias, plain.Qual = nil, t.Qual&^front.Restrict
	if t.Elem != nil {
		plain.Elem = canonical(t.Elem)
	}
	return &plain
}

func signature(fn *front.Func) string {
	var params []string
	for _, param := range fn.Params {
		if params = append(params, spell(param.Type.Unqualified())); !param.Type.FullyKnown() {
			return ""
		}
	}
	return "(" + strings.Join(params, ", ") + ")"
}

// layout gives the sizes of the fields, since their types may differ harmlessly.
func layout(u *unit.Reading, class *front.Class) string {
	var sizes []string
	for _, field := range class.Fields {
		size, ok := u.SizeOf(field.Type)
		if !ok {
			return ""
		}
		sizes = append(sizes, fmt.Sprint(size))
	}
	return "{" + strings.Join(sizes, ", ") + "} bytes"
}

// launchConstants lists the constants that a host function's launches are
// configured with, directly or through the initialisers of its variables.
func launchConstants(u *unit.Reading, fn *front.Func) (list []agreement) {
	followed := map[*front.Var]bool{}
	var visit func(front.Node) bool
	visit = func(n front.Node) bool {
		e, ok := n.(front.Expr)
		if !ok {
			return true
		}
		if value, ok := u.Int(e); ok && e.Type().IsInteger() {
			list = append(list, agreement{e.Pos(), "this part of a launch", fmt.Sprint(value), "the launch always takes the host's value, whatever the GPU"})
			return false
		}
		if v := front.VarOf(e); v != nil && v.Kind == front.Local && !followed[v] {
			followed[v] = true
			front.Inspect(v.Init, visit)
		}
		return true
	}
	front.InspectFunc(fn, func(n front.Node) bool {
		if launch, ok := n.(*front.Launch); ok {
			front.Inspect(launch, visit)
		}
		return true
	})
	return list
}
