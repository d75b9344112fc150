// Package cudaunchecked finds runtime calls and launches whose failure goes unnoticed.
package cudaunchecked

import (
	_ "embed"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudaunchecked",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer},
	Run:      unit.Each(check),
}

func check(u *unit.Reading) {
	if !u.Options.Strict || u.Options.GPU == front.NoModel {
		return
	}
	c := &checker{Reading: u, asks: map[*front.Func]bool{}}
	for _, fn := range u.Funcs {
		if fn.Body != nil && fn.Space != front.Device && fn.Space != front.Kernel {
			c.checkFunc(fn)
		}
	}
}

type checker struct {
	*unit.Reading
	asks map[*front.Func]bool // whether a function may ask for the last error
}

// checkFunc reports what is not followed, later in the function, by a question
// for the last error.
func (c *checker) checkFunc(fn *front.Func) {
	var dropped []*front.Call
	var lastQuestion front.Pos
	ignored := map[front.Node]bool{}
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.ExprStmt:
			if call, ok := front.Unparen(n.X).(*front.Call); ok && (call.Launch != nil || returnsStatus(call.Func)) {
				dropped, ignored[call] = append(dropped, call), true
			}
		case *front.Call:
			if n.Launch == nil && c.mayAsk(n.Func) && !ignored[n] {
				lastQuestion = max(lastQuestion, n.Pos())
			}
		}
		return true
	})
	prefix := "cuda"
	if c.Options.GPU == front.HIP {
		prefix = "hip"
	}
	for _, call := range dropped {
		switch {
		case call.Pos() < lastQuestion || isQuestion(call.Func):
		case call.Launch != nil:
			c.Reportf(unit.Strict, call.Pos(), "nothing checks whether this launch failed; test %sGetLastError() after it", prefix)
		default:
			c.Reportf(unit.Strict, call.Pos(), "the status that %s returns is not checked", call.Func.Name)
		}
	}
}

// returnsStatus reports whether fn is a GPU library's, and returns its kind of error code.
func returnsStatus(fn *front.Func) bool {
	if fn == nil || !fn.Model || fn.Type.Elem.Kind != front.Enumeration {
		return false
	}
	result := fn.Type.Elem
	name := result.Enum.Name
	if result.Alias != nil {
		name = result.Alias.Name
	}
	return strings.Contains(name, "Error") || strings.Contains(name, "Status") || strings.Contains(strings.ToLower(name), "result")
}

func isQuestion(fn *front.Func) bool {
	name := symex.Runtime(fn)
	return name == "GetLastError" || name == "PeekAtLastError"
}

// mayAsk reports whether calling fn may look at the last error.
func (c *checker) mayAsk(fn *front.Func) bool {
	if fn == nil || fn.Model {
		return fn == nil || isQuestion(fn)
	}
	if asks, known := c.asks[fn]; known {
		return asks
	}
	asks := fn.Body == nil && fn.Defined && !fn.Implicit
	c.asks[fn] = asks
	front.InspectFunc(fn, func(n front.Node) bool {
		if call, ok := n.(*front.Call); ok && call.Launch == nil && call.Func != nil && c.mayAsk(call.Func) {
			asks = true
		}
		return !asks
	})
	c.asks[fn] = asks
	return asks
}
