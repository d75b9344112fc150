// Package ompexception finds exceptions that can leave an OpenMP region.
package ompexception

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the ompexception check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompexception",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, buildir.Analyzer, traces.Analyzer},
	Run:      unit.Each(check),
}

// escape is an exception that can leave a piece of code.
type escape struct {
	throw *front.Throw
	calls []front.Node // that lead to it, outermost first
}

func (e escape) start() front.Node {
	if len(e.calls) > 0 {
		return e.calls[0]
	}
	return e.throw
}

// isFromMacro reports whether a macro wrote the throw, or a call on the way to it.
func (e escape) isFromMacro(u *unit.Reading) bool {
	inMacro := func(n front.Node) bool { return u.Locate(n.Pos()).Macro != "" }
	return inMacro(e.throw) || slices.ContainsFunc(e.calls, inMacro)
}

// checksIndex reports whether a method throws because an integer parameter is out of range.
func (e escape) checksIndex() (found bool) {
	if len(e.calls) == 0 {
		return false
	}
	method := front.Callee(e.calls[len(e.calls)-1])
	isIndex := func(x front.Expr) bool {
		v := front.VarOf(x)
		return v != nil && v.Kind == front.Param && v.Type.IsInteger()
	}
	compares := func(n front.Node) bool {
		if b, ok := n.(*front.Binary); ok && (b.Op == "<" || b.Op == "<=" || b.Op == ">" || b.Op == ">=") {
			found = found || isIndex(b.X) || isIndex(b.Y)
		}
		return !found
	}
	front.Inspect(method.Body, func(n front.Node) bool {
		if test, ok := n.(*front.If); ok && method.Kind == front.OrdinaryFunc && method.Class() != nil && test.Contains(e.throw.Pos()) {
			front.Inspect(test.Cond, compares)
		}
		return !found
	})
	return found
}

// refusesUse reports whether a method throws whatever it is given, because it is called at the wrong time:
//
//	if (!hasRun) throw std::runtime_error("call run() first");
func (e escape) refusesUse() bool {
	if len(e.calls) == 0 {
		return false
	}
	method := front.Callee(e.calls[len(e.calls)-1])
	testsData := false
	front.Inspect(method.Body, func(n front.Node) bool {
		if test, ok := n.(*front.If); ok && test.Contains(e.throw.Pos()) {
			testsData = testsData || len(construct.Mentions(test.Cond, (*front.Var).Automatic)) > 0
		}
		return !testsData
	})
	return !testsData && method.Class() != nil && method.Kind != front.LambdaBody
}

// cannotHappen reports whether the trace of a region follows all the calls to a throw, and never gets to it:
//
//	Buffer b;   // used and room are 0
//	b.grow(8);  // if (used > room) throw ...
func (e escape) cannotHappen(u *unit.Reading, r *regions.Region) bool {
	if len(e.calls) == 0 || !buildir.Of(u).StandsForItself(r.Func) {
		return false
	}
	trace := traces.Of(u).Of(r.Func)
	if trace.IsCut || slices.ContainsFunc(e.calls, func(call front.Node) bool { return !trace.Inlined[front.Callee(call)] }) || r.Innermost("parallel", "teams", "task") == nil {
		return false
	}
	return !slices.ContainsFunc(trace.Events, func(event *symex.Event) bool {
		return event.Kind == symex.Throw && event.Node == front.Node(e.throw) || event.Kind == symex.Invoke && slices.Contains(e.calls, event.Node)
	})
}

type finder struct {
	from map[*front.Func][]escape
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP || u.Options.Language != front.CXX {
		return
	}
	f := finder{from: map[*front.Func][]escape{}}
	for _, r := range regions.Of(u).All {
		if !confines(r.Directive) {
			continue
		}
		var last front.Node
		for _, e := range f.in(r.Directive.Body) {
			if e.start() == last || len(e.calls) == 0 && r.Innermost("simd") != nil {
				continue // no throw may be written in a simd region at all
			}
			if e.cannotHappen(u, r) {
				continue
			}
			last = e.start()
			report(u, r.Directive, e)
		}
	}
}

// confines reports whether an exception has to be caught inside the body of d.
func confines(d *front.Directive) bool {
	return d.Body != nil && !regions.IsTransform(d) && !d.Has("assume", "metadirective", "dispatch")
}

func report(u *unit.Reading, d *front.Directive, e escape) {
	// An assertion may be meant to end the program, unless a handler waits for it.
	// A throw far down the calls mostly is one, or needs other arguments.
	const nearCalls = 3
	level := unit.Warning
	if (e.isFromMacro(u) || e.checksIndex() || len(e.calls) > nearCalls) && !awaited(d) {
		level = unit.Strict
	} else if e.refusesUse() && !awaited(d) {
		level = unit.Possible
	}
	if len(e.calls) == 0 {
		construct.Note(u.Reportf(level, e.throw.Pos(), "this exception is not caught inside the '%s' region, and cannot safely leave it", d.Name), d)
		return
	}
	finding := u.Reportf(level, e.calls[0].Pos(), "'%s' can throw an exception that is not caught inside the '%s' region, and cannot safely leave it",
		front.Callee(e.calls[0]).Name, d.Name)
	for _, call := range e.calls[1:] {
		finding.Stepf(call.Pos(), "which calls '%s'", front.Callee(call).Name)
	}
	construct.Note(finding.Stepf(e.throw.Pos(), "it is thrown here").Recurs(), d)
}

// awaited reports whether d stands in a try block.
func awaited(d *front.Directive) (found bool) {
	if f, ok := d.Parent.(*front.Func); ok {
		front.InspectFunc(f, func(n front.Node) bool {
			if try, ok := n.(*front.Try); ok && try.Body.Contains(d.Pos()) {
				found = true
			}
			return !found
		})
	}
	return found
}

// in returns the exceptions that can leave code, apart from those that an inner region has to answer for.
func (f finder) in(code front.Node) (all []escape) {
	front.Inspect(code, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Directive:
			return !confines(n)
		case *front.Throw:
			all = append(all, escape{throw: n})
		case *front.Try:
			all = append(all, slices.DeleteFunc(f.in(n.Body), func(e escape) bool {
				return slices.ContainsFunc(n.Handlers, func(handler *front.Catch) bool { return mayCatch(handler, e.throw) })
			})...)
			for _, handler := range n.Handlers {
				all = append(all, f.in(handler.Body)...)
			}
			return false
		}
		for _, e := range f.outOf(front.Callee(n)) {
			all = append(all, escape{e.throw, append([]front.Node{n}, e.calls...)})
		}
		return true
	})
	return all
}

// outOf returns the exceptions that can leave a function of the project, one for each type.
func (f finder) outOf(callee *front.Func) []escape {
	if callee == nil || callee.Body == nil || callee.Model || callee.Noexcept || callee.Virtual || callee.Kind == front.Destructor {
		return nil
	}
	kept, seen := f.from[callee]
	if seen {
		return kept
	}
	f.from[callee] = nil
	for _, e := range f.in(callee.Body) {
		if !slices.ContainsFunc(kept, func(other escape) bool { return thrownType(other.throw).String() == thrownType(e.throw).String() }) {
			kept = append(kept, e)
		}
	}
	f.from[callee] = kept
	return kept
}

func thrownType(throw *front.Throw) *front.Type {
	if throw.X == nil {
		return front.Basic(front.Unknown)
	}
	return throw.X.Type().Decayed().Unqualified()
}

func mayCatch(handler *front.Catch, throw *front.Throw) bool {
	if handler.Var == nil {
		return true
	}
	caught, thrown := handler.Var.Type.NonReference().Unqualified(), thrownType(throw)
	switch {
	case !caught.Known() || !thrown.Known():
		return true
	case caught.Kind == front.Record && thrown.Kind == front.Record:
		return mayDerive(thrown.Class, caught.Class)
	}
	return caught.Kind == thrown.Kind || caught.Kind == front.Pointer && thrown.Kind == front.NullPtr
}

func mayDerive(class, base *front.Class) bool {
	return class == base || class.Partial && (base.Model || !class.Model) || !class.Defined || slices.ContainsFunc(class.Bases, func(b front.Base) bool {
		return b.Type.Kind != front.Record || mayDerive(b.Type.Class, base)
	})
}
