// Package flow provides the control-flow graph of a function, built when it
// is first asked for.
package flow

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides an *Info for each reading.
var Analyzer = &analysis.Analyzer{
	Name:       "flow",
	Doc:        "build control-flow graphs",
	Requires:   []*analysis.Analyzer{unit.Analyzer},
	Run:        unit.Provide(func(u *unit.Reading) *Info { return &Info{unit: u.Unit} }),
	ResultType: reflect.TypeFor[unit.Results[*Info]](),
}

// Of returns the graphs of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) *Info { return unit.ResultOf[*Info](u, Analyzer) }

// Info holds the graphs of one reading.
type Info struct {
	unit   *front.Unit
	graphs map[*front.Func]*Graph
}

// Graph returns the graph of f, or nil if f has no body.
func (in *Info) Graph(f *front.Func) *Graph {
	if f.Body == nil {
		return nil
	}
	if in.graphs[f] == nil {
		if in.graphs == nil {
			in.graphs = map[*front.Func]*Graph{}
		}
		in.graphs[f] = build(in.unit, f)
	}
	return in.graphs[f]
}

// Graph is the control flow of a function as one thread runs it: the body of
// every directive is entered. Branches that a constant condition rules out are
// left out, and so is all that cannot be reached.
type Graph struct {
	// Blocks are in reverse postorder, Entry first. Exit is last, and is there
	// even if nothing reaches it.
	Blocks []*Block
	// Exit follows each return and the end of the body. An uncaught throw and a
	// call that never returns end in a block without successors instead.
	Entry, Exit *Block
	// Unknown is set if the function has a computed goto or text that could not
	// be parsed, so that edges may be missing.
	Unknown bool

	points map[front.Node]Point
}

// Block is a run of nodes without a branch. Each node is one of
//
//	front.Expr         a full expression; &&, || and ?: are not split
//	*Declare           a local variable comes into being, with its initialiser
//	*Next              a range-based loop steps to its next element
//	*Enter, *Leave     the two ends of a directive that has a body
//	*front.Directive   a directive without a body
//	*front.Return, *front.MemberInit, *front.Asm, *front.BadStmt
type Block struct {
	Index int // in Graph.Blocks
	Nodes []front.Node
	Succs []*Block
}

// Declare is the declaration of one variable. Var.Init is evaluated here.
type Declare struct {
	front.Span
	Var *front.Var
}

// Next gives the variable of a range-based loop its next value.
type Next struct {
	front.Span
}

// Enter is the start of a directive with a body, where its clauses take effect.
type Enter struct {
	front.Span
	Directive *front.Directive
}

// Leave is the end of a directive with a body.
type Leave struct {
	front.Span
	Directive *front.Directive
}

// Inspect is front.Inspect for a node of a block. It enters the initialiser of
// a Declare and the clauses, but not the body, of an Enter.
func Inspect(n front.Node, visit func(front.Node) bool) {
	switch n := n.(type) {
	case *Declare:
		if visit(n) && n.Var.Init != nil {
			front.Inspect(n.Var.Init, visit)
		}
	case *Enter:
		if visit(n) {
			for _, clause := range n.Directive.Clauses {
				front.Inspect(clause, visit)
			}
		}
	default:
		front.Inspect(n, visit)
	}
}
