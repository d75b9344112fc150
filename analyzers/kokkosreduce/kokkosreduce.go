// Package kokkosreduce finds reductions whose body does not fit their reducer.
package kokkosreduce

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "kokkosreduce",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, layers.Analyzer},
	Run:      layers.Each(front.Kokkos, check),
}

func check(u *unit.Reading, info *layers.Info) {
	for _, fn := range info.Funcs {
		front.Inspect(fn.Body, func(n front.Node) bool {
			if call, ok := n.(*front.Call); ok {
				checkCall(u, info, call)
			}
			return true
		})
	}
}

// checkCall pairs the accumulators of a lambda with the arguments after it, in parallel_reduce or in a wrapper that takes reducers.
func checkCall(u *unit.Reading, info *layers.Info, call *front.Call) {
	at := slices.IndexFunc(call.Args, func(arg front.Expr) bool { return layer.LambdaOf(arg) != nil })
	if at < 0 {
		return
	}
	body, results := layer.LambdaOf(call.Args[at]).Func, call.Args[at+1:]
	if len(results) >= len(body.Params) {
		return
	}
	for i, result := range results {
		accumulator := body.Params[len(body.Params)-len(results)+i]
		reducer := ""
		if class, _ := info.ClassOf(result.Type()); info.RoleOfType(result.Type()) == layer.Reducer {
			reducer = class.Name
		} else if info.UseOf(call).Role == layer.Reduce && (result.Type().IsArithmetic() || info.RoleOfType(result.Type()) == layer.View) {
			reducer = "Sum"
		}
		kept, update := keeps(u, body, accumulator)
		if deeds[reducer] != "" && kept != "" && kept != reducer && layer.IsAccumulator(accumulator) {
			u.Warnf(update.Pos(), "the body keeps %s in '%s', but the threads' values are joined as %s; pass the result as Kokkos::%s", deeds[kept], accumulator.Name, deeds[reducer], kept).
				Notef(result.Pos(), "this argument chooses %s", reducer)
		}
	}
}

var deeds = map[string]string{"Sum": "a sum", "Prod": "a product", "Max": "a maximum", "Min": "a minimum"}

// keeps returns the reducer that all changes of an accumulator fit, and the first change. It returns "" if there is no such one.
func keeps(u *unit.Reading, body *front.Func, accumulator *front.Var) (reducer string, first front.Node) {
	var kinds []string
	note := func(kind string, at front.Node) {
		if kinds = append(kinds, kind); first == nil {
			first = at
		}
	}
	is := func(e front.Expr) bool { return front.VarOf(front.Uncast(e)) == accumulator }
	front.Inspect(body.Body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.If:
			if assign := onlyAssignment(n.Then); n.Else == nil && assign != nil && is(assign.X) && extreme(u, n.Cond, assign.Y, is) != "" {
				note(extreme(u, n.Cond, assign.Y, is), assign)
				return false
			}
		case *front.Binary:
			if n.Op.Assigns() && is(n.X) {
				note(kindOf(u, n, is), n)
				return false
			}
		case *front.Lambda:
			if slices.ContainsFunc(n.Captures, func(c *front.Capture) bool { return c.Var == accumulator }) {
				note("", n)
			}
		case *front.Ident:
			if is(n) {
				note("", n)
			}
		}
		return true
	})
	if kinds = slices.Compact(kinds); len(kinds) != 1 {
		return "", nil
	}
	return kinds[0], first
}

func onlyAssignment(s front.Stmt) *front.Binary {
	if block, ok := s.(*front.Block); ok && len(block.Stmts) == 1 {
		s = block.Stmts[0]
	}
	if statement, ok := s.(*front.ExprStmt); ok {
		if assign, ok := front.Unparen(statement.X).(*front.Binary); ok && assign.Op == "=" {
			return assign
		}
	}
	return nil
}

// extreme returns Max or Min if a condition compares the accumulator with the value that it then gets.
func extreme(u *unit.Reading, cond, value front.Expr, is func(front.Expr) bool) string {
	test, ok := front.Uncast(cond).(*front.Binary)
	if !ok || !test.Op.Compares() || test.Op == "==" || test.Op == "!=" || is(test.X) == is(test.Y) {
		return ""
	}
	chosen := u.Text(front.Uncast(value))
	switch isLess := test.Op[0] == '<'; chosen {
	case u.Text(front.Uncast(test.X)):
		return map[bool]string{true: "Min", false: "Max"}[isLess]
	case u.Text(front.Uncast(test.Y)):
		return map[bool]string{true: "Max", false: "Min"}[isLess]
	}
	return ""
}

func kindOf(u *unit.Reading, assign *front.Binary, is func(front.Expr) bool) string {
	if assign.Op != "=" {
		return map[front.Op]string{"+=": "Sum", "-=": "Sum", "*=": "Prod"}[assign.Op]
	}
	switch value := front.Uncast(assign.Y).(type) {
	case *front.Binary:
		if is(value.X) || is(value.Y) {
			return map[front.Op]string{"+": "Sum", "*": "Prod"}[value.Op]
		}
	case *front.Conditional:
		if value.Then != nil && (is(value.Then) || is(value.Else)) {
			return extreme(u, value.Cond, value.Then, is)
		}
	case *front.Call:
		if name, ok := value.Fun.(*front.Ident); ok && len(value.Args) == 2 && slices.ContainsFunc(value.Args, is) {
			return map[string]string{"max": "Max", "fmax": "Max", "fmaxf": "Max", "min": "Min", "fmin": "Min", "fminf": "Min"}[name.Name]
		}
	}
	return ""
}
