// Package traces runs the functions that have OpenMP or OpenACC directives, once
// for all the passes and checks that ask what their threads do.
package traces

import (
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Analyzer provides a *Set for each reading.
var Analyzer = &analysis.Analyzer{
	Name:     "traces",
	Doc:      "trace the functions that have directives",
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, calls.Analyzer, buildir.Analyzer},
	Run: unit.ProvideAll(func(u *unit.Reading) *Set {
		return &Set{unit: u.Unit, tree: regions.Of(u), calls: calls.Of(u), program: buildir.Of(u), made: map[*front.Func]*symex.Trace{}}
	}),
	ResultType: reflect.TypeFor[unit.Results[*Set]](),
}

// Of returns the traces of a reading. The caller must require Analyzer.
func Of(u *unit.Reading) *Set { return unit.ResultOf[*Set](u, Analyzer) }

// Set makes traces as they are asked for, so ask it only while holding the reading.
type Set struct {
	unit    *front.Unit
	tree    *regions.Tree
	calls   *calls.Graph
	program *buildir.Program
	made    map[*front.Func]*symex.Trace
	all     []*symex.Trace
}

// All returns the traces of the functions that have directives, and then of those callers that may change what they do.
func (s *Set) All() []*symex.Trace {
	if s.all == nil {
		s.all = []*symex.Trace{}
		listed := map[*front.Func]bool{}
		for _, fn := range slices.Concat(s.tree.Funcs, s.withDoConcurrent(), s.tellingCallers()) {
			if !listed[fn] && s.program.StandsForItself(fn) {
				listed[fn], s.all = true, append(s.all, s.Of(fn))
			}
		}
	}
	return s.all
}

// withDoConcurrent returns the Fortran procedures that have such a loop, which needs no directive.
func (s *Set) withDoConcurrent() (funcs []*front.Func) {
	for _, fn := range s.unit.Funcs {
		if fn.Fortran == nil || fn.Body == nil {
			continue
		}
		found := false
		front.Inspect(fn.Body, func(n front.Node) bool {
			loop, _ := n.(*front.DoConcurrent)
			found = found || loop != nil && !loop.Forall
			_, isExpr := n.(front.Expr)
			return !found && !isExpr
		})
		if found {
			funcs = append(funcs, fn)
		}
	}
	return funcs
}

// Of returns the trace of a function that has a body.
func (s *Set) Of(fn *front.Func) *symex.Trace {
	if s.made[fn] == nil {
		s.made[fn] = s.program.Trace(fn, symex.Options{Constructs: true, InTeam: s.expectsTeam(fn), Enters: s.Enters, Budget: s.budgetOf(fn)})
	}
	return s.made[fn]
}

// budgetOf is small for a mere caller, with no parallel code of its own, and otherwise 0 for the usual one.
// In a program that is built on one parallel library, nearly every function is such a caller.
func (s *Set) budgetOf(fn *front.Func) int {
	const forMereCaller = 25_000
	hasOwnCode := len(s.tree.Roots(fn)) > 0 || fn.Fortran != nil || fn.Kind == front.LambdaBody
	if !hasOwnCode {
		front.Inspect(fn.Body, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Lambda:
				hasOwnCode = true
			case *front.Call:
				hasOwnCode = hasOwnCode || slices.ContainsFunc(n.Args, namesFunction)
			}
			return !hasOwnCode
		})
	}
	if hasOwnCode {
		return 0
	}
	return forMereCaller
}

func namesFunction(arg front.Expr) bool {
	arg = front.Uncast(arg)
	if address, is := arg.(*front.Unary); is && address.Op == "&" {
		arg = address.X
	}
	return arg.Type().Kind == front.Function && front.VarOf(arg) == nil
}

// smallFunction is the size in tokens up to which serial code follows a call, for the values that it gives.
const smallFunction = 120

// Enters selects the calls to follow. Serial code only needs the values of small functions,
// the locks and barriers of others, and what its arguments do to a callee's region.
func (s *Set) Enters(c *symex.Callee) bool {
	if c.Concurrent {
		return true
	}
	switch effects := s.program.Effects(c.Func); {
	case effects.StartsThreads:
		return Overlapping(c.Args) || slices.ContainsFunc(c.Args, c.IsCallable)
	case effects.Synchronises:
		return true
	}
	return s.program.IsSmall(c.Func, smallFunction)
}

// Overlapping reports whether two arguments point into one array.
func Overlapping(args []*symex.Term) bool {
	var arrays []*symex.Term
	for _, arg := range args {
		for arg.Op == symex.Element {
			arg = arg.X
		}
		if arg.Base != nil && slices.Contains(arrays, arg) {
			return true
		}
		arrays = append(arrays, arg)
	}
	return false
}

// expectsTeam reports whether fn has a construct for a team that only another unit can supply.
func (s *Set) expectsTeam(fn *front.Func) bool {
	return s.unit.Options.Directives == front.OpenMP && !ir.IsMain(fn) && slices.ContainsFunc(s.tree.Roots(fn), holdsOrphan) && len(s.calls.To(fn)) == 0
}

func holdsOrphan(r *regions.Region) bool {
	d := r.Directive
	return !d.Has("parallel", "teams", "target") && (d.Has("for", "critical", "atomic") || slices.ContainsFunc(r.Children, holdsOrphan))
}

// tellingCallers returns the functions that hand one with a region two pointers into one array, or code to run.
func (s *Set) tellingCallers() (callers []*front.Func) {
	queue, seen := slices.Clone(s.tree.Funcs), map[*front.Func]bool{}
	for _, fn := range s.unit.Funcs {
		if !fn.Defined && !fn.Templated && !fn.Model {
			queue = append(queue, fn) // another unit may have its region
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		callee, defined := queue[0], s.program.Definition(queue[0])
		takesCode := slices.ContainsFunc(callee.Params, func(param *front.Var) bool { return isCode(param.Type) })
		mayGetAliases := !seen[callee] && countAddresses(callee.Params) >= 2
		if !takesCode && !mayGetAliases || s.program.HasBody(defined) && !s.program.Effects(defined).StartsThreads {
			continue
		}
		for _, site := range s.calls.To(callee) {
			switch caller := site.Caller; {
			case seen[caller] || !s.program.HasBody(caller) || !takesCode && !(sharesName(site) && repeatsArray(s.program.Lowered(caller), defined)):
			case defined.Body == nil:
				s.unit.Ask(callee, front.IfDirects)
			default:
				seen[caller], callers, queue = true, append(callers, caller), append(queue, caller)
			}
		}
	}
	return callers
}

// sharesName is a quicker test than repeatsArray, which needs the IR: an argument names a local pointer, or two name one variable.
func sharesName(site calls.Site) (shares bool) {
	_, _, args := calls.Operands(site.Expr)
	var named []*front.Var
	for _, arg := range args {
		if t := arg.Type(); t.IsArithmetic() && !arg.LValue() {
			continue
		}
		front.Inspect(arg, func(n front.Node) bool {
			if name, ok := n.(*front.Ident); ok && front.VarOf(name) != nil && !name.Type().IsArithmetic() {
				v := front.VarOf(name)
				shares, named = shares || slices.Contains(named, v) || site.Callee.Defined && v.Kind == front.Local, append(named, v)
			}
			return !shares
		})
	}
	return shares
}

// isCode reports whether a value of the type is a function, a closure or a wrapper of one.
func isCode(t *front.Type) bool {
	if t = t.NonReference(); t.Kind == front.Record {
		_, wraps := ir.Word(&t.Class.Entity, "wrapper")
		return wraps || t.Class.Lambda != nil
	}
	return t.Kind == front.Function || t.Kind == front.Pointer && t.Elem.Kind == front.Function
}

func countAddresses(params []*front.Var) (n int) {
	for _, param := range params {
		if ir.IsAddress(param.Type) {
			n++
		}
	}
	return n
}

// repeatsArray is a quick test of whether two arguments of a call of callee may come from one variable.
func repeatsArray(caller *ir.Func, callee *front.Func) (repeats bool) {
	stored := map[*ir.Instr]*ir.Instr{}
	var source func(value *ir.Instr, depth int) *ir.Instr
	source = func(value *ir.Instr, depth int) *ir.Instr {
		const deepest = 8
		switch value = value.Root(); {
		case value.Op != ir.Load || depth > deepest:
			return value
		case stored[value.X] != nil:
			return source(stored[value.X], depth+1)
		}
		return source(value.X, depth+1)
	}
	ir.Walk(caller.Body, func(in *ir.Instr) bool {
		if in.Op == ir.Store && in.X.Op == ir.Slot && ir.IsAddress(in.Type) {
			stored[in.X] = in.Y
		}
		var sources []*ir.Instr
		for i := 0; in.Op == ir.Call && in.Func == callee && i < min(len(in.Args), len(callee.Params)); i++ {
			if from := source(in.Args[i], 0); ir.IsAddress(callee.Params[i].Type) {
				repeats = repeats || slices.ContainsFunc(sources, func(other *ir.Instr) bool { return other == from || from.Op == ir.Global && other.Var == from.Var })
				sources = append(sources, from)
			}
		}
		return !repeats
	})
	return repeats
}
