// Package link finds, for the functions that a unit would have looked into, the
// units that define them. Its answers lead to the unit's second round.
package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
)

// Summary is what a unit tells the others of its functions. Saved results hold it.
type Summary struct {
	Defines []Definition // sorted by key
	Asks    []Question   // likewise
	// Lacks lists the functions that its definitions and its main function call, and that it does not define.
	Lacks   []Reference
	HasMain bool
	// Model is that of its directives, or the first if it has two.
	Model front.Model
}

// Reference names a function.
type Reference struct {
	Key string
	// Header is the file that first declares it, unless that is the unit's main file.
	Header string
}

// Question asks for a function's body.
type Question struct {
	Reference
	Interest front.Interest
}

// Definition is a function that other units can call.
type Definition struct {
	Reference
	Name  string
	Does  front.Interest // with all that it calls in its unit
	Calls []int          // in Summary.Lacks
}

// Summarise describes a unit, once its checks have asked their questions. The
// result keeps none of the unit's text alive.
func Summarise(readings []*front.Unit) Summary {
	var s Summary
	asks, defines, lacks := map[Reference]front.Interest{}, map[string]*Definition{}, map[string]int{}
	for _, u := range readings {
		if len(u.Directives) > 0 {
			s.Model = cmp.Or(s.Model, u.Options.Directives)
		}
		for fn, interest := range u.Asked {
			if r := referenceTo(u, fn); r.Key != "" {
				asks[r] |= interest
			}
		}
		w := walker{unit: u, summary: &s, lacks: lacks, bodies: map[*front.Func]*body{}}
		for _, fn := range u.Funcs {
			if fn.Body == nil {
				continue
			}
			if fn.Name == "main" && fn.Parent == nil || fn.Has(front.MainProgram) {
				s.HasMain = true
				w.describe(fn, &Definition{})
				continue
			}
			// An instance is for others only if it is asked for in so many words, or written out.
			if linkname.IsInstance(fn) && !fn.Instantiated && fn.Body.Pos().Instance() != 0 {
				continue
			}
			if r := referenceTo(u, fn); r.Key != "" {
				if defines[r.Key] == nil {
					defines[r.Key] = &Definition{Reference: r, Name: strings.Clone(fn.Name)}
				}
				w.describe(fn, defines[r.Key])
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(defines)) {
		s.Defines = append(s.Defines, *defines[key])
	}
	for r, interest := range asks {
		s.Asks = append(s.Asks, Question{r, interest})
	}
	slices.SortFunc(s.Asks, func(a, b Question) int { return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Header, b.Header)) })
	return s
}

func referenceTo(u *front.Unit, fn *front.Func) Reference {
	r := Reference{Key: linkname.Body(u, fn)}
	// A function of a Fortran module is declared where it is defined, so that file counts too.
	if r.Key != "" && (fn.Body == nil || len(fn.Decls) != 1 || fn.Fortran != nil) {
		if at := u.Locate(fn.Pos); at.Path != u.Path || fn.Fortran != nil {
			r.Header = at.Path
		}
	}
	return r
}

// body is what one function does by itself.
type body struct {
	does    front.Interest
	callees []*front.Func
	lacked  int // the index in Summary.Lacks of a function that has no body, or -1
	visitor *front.Func
}

type walker struct {
	unit    *front.Unit
	summary *Summary
	lacks   map[string]int
	bodies  map[*front.Func]*body
}

// mostCallees bounds the functions that are looked through for one definition, so that the work stays linear.
const mostCallees = 200

// describe adds to a definition what fn does, with all that it calls in its unit.
func (w *walker) describe(fn *front.Func, d *Definition) {
	w.body(fn).visitor = fn
	reached := []*front.Func{fn}
	for i := 0; i < len(reached) && i < mostCallees; i++ {
		b := w.body(reached[i])
		if d.Does |= b.does; b.lacked >= 0 {
			d.Calls = append(d.Calls, b.lacked)
		}
		for _, callee := range b.callees {
			if next := w.body(callee); next.visitor != fn {
				next.visitor, reached = fn, append(reached, callee)
			}
		}
	}
	slices.Sort(d.Calls)
	d.Calls = slices.Compact(d.Calls)
}

func (w *walker) body(fn *front.Func) *body {
	b := w.bodies[fn]
	if b != nil {
		return b
	}
	b = &body{lacked: -1}
	if w.bodies[fn] = b; fn.Body == nil {
		b.lacked = w.lack(fn)
		return b
	}
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Ident, *front.Literal:
			return false
		case *front.Directive:
			if b.does |= front.IfDirects; n.Model == front.OpenACC || strings.HasPrefix(n.Name, "target") {
				b.does |= front.IfOffloads
			}
			if strings.HasSuffix(n.Name, "enter data") {
				b.does |= front.IfKeepsData
			}
		case *front.Call:
			if n.Launch != nil {
				b.does |= front.IfUsesGPU
			}
		case *front.Lambda:
			if n.Func != nil {
				b.callees = append(b.callees, n.Func)
			}
		}
		if callee := front.Callee(n); callee != nil && !callee.Model {
			b.callees = append(b.callees, callee)
		} else if callee != nil && len(callee.Attrs) > 0 {
			b.does |= meaningOf(callee)
		}
		return true
	})
	return b
}

// meaningOf returns what the model headers say a library's function does.
func meaningOf(fn *front.Func) front.Interest {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return ir.HasWord(fn, word) })
	}
	switch {
	case has("runtime") && has("launches", "allocates", "copies", "frees"):
		return front.IfUsesGPU
	case has("maps"):
		return front.IfOffloads | front.IfKeepsData
	case has("unmaps", "updates", "waits", "remaps"):
		return front.IfOffloads
	}
	return 0
}

func (w *walker) lack(fn *front.Func) int {
	r := referenceTo(w.unit, fn)
	if r.Key == "" {
		return -1
	}
	i, known := w.lacks[r.Key]
	if !known {
		i = len(w.summary.Lacks)
		w.lacks[r.Key], w.summary.Lacks = i, append(w.summary.Lacks, r)
	}
	return i
}
