package ompdeadlock

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/flow"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// operation is one call of a lock routine.
type operation struct {
	verb     string // init, set, test, unset or destroy
	nestable bool
	call     *front.Call
	path     access.Path
	f        *front.Func
}

func operationOf(n front.Node) (operation, bool) {
	call, ok := n.(*front.Call)
	if !ok || len(call.Args) == 0 {
		return operation{}, false
	}
	verb, kind, _ := strings.Cut(strings.TrimPrefix(construct.Runtime(call.Func), "omp_"), "_")
	kind = strings.TrimSuffix(kind, "_with_hint")
	return operation{verb: verb, nestable: kind == "nest_lock", call: call, path: access.Target(call.Args[0])}, kind == "lock" || kind == "nest_lock"
}

func (o operation) name(u *unit.Reading) string {
	return strings.TrimPrefix(u.Text(o.call.Args[0]), "&")
}

// fixed reports whether the operation names the same lock every time.
func (o operation) fixed() bool {
	return o.path.Known() && !slices.ContainsFunc(o.path.Steps, func(s access.Step) bool { return s.Kind != access.Field })
}

func checkLocks(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	var all []operation
	for _, f := range u.Funcs {
		for _, site := range calls.Of(u).From(f) {
			if o, ok := operationOf(site.Expr); ok {
				o.f = f
				all = append(all, o)
			}
		}
	}
	if len(all) == 0 {
		return
	}
	checkInitialised(u, all)
	for _, o := range all {
		g := flow.Of(u).Graph(o.f)
		at, reached := g.Locate(o.call)
		switch {
		case !reached || g.Unknown || !o.path.Known():
		case o.verb == "set":
			checkReleased(u, g, at, o)
		case o.verb == "destroy" && o.fixed():
			checkDestroyed(u, g, at, o)
		}
	}
}

// checkInitialised reports the first use of each lock that nothing can have initialised.
func checkInitialised(u *unit.Reading, all []operation) {
	uses := map[*front.Var]int{}
	for _, o := range all {
		if o.verb != "init" && o.path.Root != nil {
			uses[o.path.Root]++
		}
	}
	// A variable that is named anywhere else, if only to initialise it, is left alone.
	for _, f := range u.Funcs {
		front.InspectFunc(f, func(n front.Node) bool {
			if name, ok := n.(*front.Ident); ok && uses[front.VarOf(name)] != 0 {
				if uses[front.VarOf(name)]--; uses[front.VarOf(name)] == 0 {
					uses[front.VarOf(name)] = exactlyUsed
				}
			}
			_, isClause := n.(*front.Clause)
			return !isClause
		})
	}
	hasMain := slices.ContainsFunc(u.Funcs, func(f *front.Func) bool { return f.Name == "main" && f.Parent == nil && f.Defined })
	for _, o := range all {
		v := o.path.Root
		if v == nil || uses[v] != exactlyUsed || o.path.Indirect() || v.Type.IsReference() || constructs(v) {
			continue
		}
		if v.Kind == front.Local || v.Kind == front.Global && !v.Extern && !u.Incomplete && (v.Static || hasMain && len(v.Decls) == 1) {
			init := "omp_init_lock"
			if o.nestable {
				init = "omp_init_nest_lock"
			}
			u.Warnf(o.call.Pos(), "the lock '%s' is used, but %s is never called for it", o.name(u), init).Notef(v.Pos, "it is declared here")
		}
		delete(uses, v)
	}
}

// exactlyUsed marks a variable that is named only in lock operations.
const exactlyUsed = -1

// constructs reports whether the declaration of v may run code that initialises its locks.
func constructs(v *front.Var) bool {
	made, ok := v.Init.(*front.Construct)
	if ok && len(made.Args) == 0 {
		return made.Func != nil && !made.Func.Trivial
	}
	_, zeroed := v.Init.(*front.InitList)
	return v.Init != nil && !zeroed || !v.Type.Element().Known()
}

// touches returns the operation that a node of the graph does on the variable
// of o. Any other way in which it may change the lock has the verb "unknown".
func touches(u *unit.Reading, n front.Node, o operation) (found operation) {
	flow.Inspect(n, func(n front.Node) bool {
		if other, ok := operationOf(n); ok {
			switch {
			case construct.Same(other.call.Args[0], o.call.Args[0]):
				found = other
			case other.path.Overlaps(o.path) || other.path.Indirect() && other.verb != "set" || !other.path.Known():
				found.verb = "unknown"
			}
			return false
		}
		if call, ok := n.(*front.Call); ok && (call.Func == nil || !call.Func.Model) && mayUnlock(u, call, o) {
			found.verb = "unknown"
		}
		return true
	})
	return found
}

func mayUnlock(u *unit.Reading, call *front.Call, o operation) bool {
	private := o.path.Root != nil && o.path.Root.Automatic() && !o.path.Indirect() && construct.Mention(call, o.path.Root) == nil
	return calls.Of(u).Find([]calls.Site{{Expr: call, Callee: call.Func}}, func(site calls.Site) bool {
		other, locks := operationOf(site.Expr)
		return locks && other.verb != "set" || !private && (site.Callee == nil || !site.Callee.Model && site.Callee.Body == nil)
	}) != nil
}

// changesThread reports whether other threads may act before the code after n, or run it.
func changesThread(n front.Node) bool {
	switch n := n.(type) {
	case *flow.Enter:
		return !n.Directive.Has("critical", "atomic", "simd")
	case *flow.Leave:
		return !n.Directive.Has("critical", "atomic", "simd")
	case *front.Directive:
		return n.Name != "flush"
	}
	return false
}

// checkReleased follows a lock from the call that sets it.
func checkReleased(u *unit.Reading, g *flow.Graph, at flow.Point, o operation) {
	var again *front.Call
	var early, left front.Node
	released, unknown := false, false
	team := regions.Of(u).At(o.f, o.call.Pos())
	exits := g.Walk(at, func(p flow.Point) bool {
		n := p.Node()
		switch next := touches(u, n, o); {
		case next.verb == "unset":
			released = released || g.Dominates(at, p)
			unknown = unknown || !g.Dominates(at, p)
		case next.verb == "set" && o.fixed() && !o.nestable:
			again = next.call
		case next.verb == "destroy" && g.Dominates(at, p) && !released:
			left = n
		case next.verb != "":
			unknown = unknown || next.verb != "set"
		case changesThread(n):
			if leave, ok := n.(*flow.Leave); ok && team != nil && leave.Directive == team.Directive && construct.Last(team) == "parallel" {
				left = n
			} else if !ok || team == nil || leave.Directive != team.Directive || team.Nest == nil {
				unknown = true
			}
		default:
			if ret, ok := n.(*front.Return); ok && !isLast(o.f, ret) {
				early = ret
				return false
			}
			return true
		}
		return false
	})
	name := o.name(u)
	switch {
	case unknown:
	case again != nil:
		finding := u.Warnf(again.Pos(), "the lock '%s' can be set again while this thread still holds it, which waits forever", name)
		if again != o.call {
			finding.Notef(o.call.Pos(), "it was set here")
		}
	case left != nil && (o.fixed() || released):
		u.Warnf(o.call.Pos(), "the lock '%s' is not released on every path", name).Notef(left.Pos(), "it is still held here")
	case early != nil && released && !exits:
		u.Warnf(early.Pos(), "this return leaves the lock '%s' set, although the rest of the function releases it", name).Notef(o.call.Pos(), "it was set here")
	}
}

func isLast(f *front.Func, s front.Stmt) bool { return f.Body.Stmts[len(f.Body.Stmts)-1] == s }

func checkDestroyed(u *unit.Reading, g *flow.Graph, at flow.Point, o operation) {
	g.Walk(at, func(p flow.Point) bool {
		next := touches(u, p.Node(), o)
		if next.verb != "" && next.verb != "unknown" && next.verb != "init" && p != at && g.Dominates(at, p) {
			u.Warnf(next.call.Pos(), "the lock '%s' is used after it was destroyed", o.name(u)).Notef(o.call.Pos(), "it was destroyed here")
		}
		return next.verb == ""
	})
}
