// Package ompteam finds code that expects a team of threads and has none, and teams that share no work.
package ompteam

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/internal/passes/traces"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the ompteam check.
var Analyzer = &analysis.Analyzer{
	Name:     "ompteam",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, regions.Analyzer, calls.Analyzer, sharing.Analyzer, buildir.Analyzer, traces.Analyzer},
	Run:      unit.EachOfAll(check),
}

type checker struct {
	u       *unit.Reading
	tree    *regions.Tree
	calls   *calls.Graph
	program bool // the unit defines main
	serial  map[*front.Func]bool
}

func check(u *unit.Reading) {
	if u.Options.Directives != front.OpenMP {
		return
	}
	c := &checker{u: u, tree: regions.Of(u), calls: calls.Of(u), program: slices.ContainsFunc(u.Funcs, isMain), serial: map[*front.Func]bool{}}
	for _, f := range u.Funcs {
		for _, site := range c.calls.From(f) {
			switch construct.Runtime(site.Callee) {
			case "omp_get_num_threads":
				c.checkTeamSize(f, site.Expr.(*front.Call))
			case "omp_get_thread_num":
				c.checkThreadNumber(f, site.Expr)
			}
		}
	}
	for _, r := range c.tree.All {
		switch r.Directive.Name {
		case "for", "for simd", "do", "do simd", "sections":
			c.checkHasTeam(r)
		case "parallel", "target parallel":
			if u.Options.Language != front.Fortran {
				c.checkSharesWork(r)
			}
		}
	}
	for _, trace := range traces.Of(u).All() {
		c.checkResizes(trace)
	}
}

func isMain(f *front.Func) bool { return ir.IsMain(f) && f.Parent == nil && f.Defined }

// outsideTeams reports whether no construct of f changes who runs the code at pos.
func (c *checker) outsideTeams(f *front.Func, pos front.Pos) bool {
	return c.tree.At(f, pos).Innermost("parallel", "teams", "target", "metadirective") == nil
}

// runsSerially reports whether f is only ever called outside parallel regions.
func (c *checker) runsSerially(f *front.Func) bool {
	if known, seen := c.serial[f]; seen {
		return known
	}
	c.serial[f] = false
	seesAllCalls := f.Class() == nil && f.Kind == front.OrdinaryFunc && (f.Static || c.program && len(f.Decls) == 1) && !c.calls.AddressTaken(f)
	if f.Fortran != nil {
		seesAllCalls = f.Func() != nil && !c.calls.AddressTaken(f) // only its host can call an internal procedure
	}
	c.serial[f] = isMain(f) || seesAllCalls && len(c.calls.To(f)) > 0 && !slices.ContainsFunc(c.calls.To(f), func(site calls.Site) bool {
		return !c.outsideTeams(site.Caller, site.Expr.Pos()) || !c.runsSerially(site.Caller)
	})
	return c.serial[f]
}

// teamAfter returns the first parallel construct of f after pos for which test holds, or nil.
func (c *checker) teamAfter(f *front.Func, pos front.Pos, test func(*regions.Region) bool) *regions.Region {
	for _, r := range c.tree.Roots(f) {
		if r.Directive.Pos() > pos && construct.First(r.Directive) == "parallel" && test(r) {
			return r
		}
	}
	return nil
}

func (c *checker) checkTeamSize(f *front.Func, call *front.Call) {
	if !c.outsideTeams(f, call.Pos()) || c.tests(f, call) {
		return
	}
	beforeTeam := f.Kind != front.LambdaBody && len(c.calls.To(f)) == 0 && c.teamAfter(f, call.Pos(), func(*regions.Region) bool { return true }) != nil
	if beforeTeam || c.runsSerially(f) || c.setsUpForTeam(f, call) {
		c.u.Warnf(call.Pos(), "outside a parallel region omp_get_num_threads returns 1; omp_get_max_threads gives the size of the next team").
			Fix(unit.Unsafe, "ask for the size of the next team", unit.Replace(call.Fun.Pos(), call.Fun.End(), "omp_get_max_threads"))
	}
}

// receiver returns the variable that f initialises with e or assigns it to, or nil.
func receiver(f *front.Func, e front.Expr) (v *front.Var) {
	front.InspectFunc(f, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.DeclStmt:
			for _, declared := range n.Vars {
				if front.Written(declared.Init) == e {
					v = declared
				}
			}
		case *front.Assign:
			if n.Y == e {
				v = front.VarOf(n.X)
			}
		case *front.Binary:
			if n.Op == "=" && front.Written(n.Y) == e {
				v = front.VarOf(n.X)
			}
		}
		return v == nil
	})
	return v
}

// tests reports whether f compares the result of the call with 1, as code does that knows it may be serial.
func (c *checker) tests(f *front.Func, call front.Expr) (found bool) {
	v := receiver(f, call)
	front.InspectFunc(f, func(n front.Node) bool {
		if test, ok := n.(*front.Binary); ok && test.Op.Compares() {
			for _, pair := range [][2]front.Expr{{test.X, test.Y}, {test.Y, test.X}} {
				isResult := front.Written(pair[0]) == call || v != nil && front.VarOf(pair[0]) == v
				if value, known := c.u.Int(pair[1]); isResult && known && value == 1 {
					found = true
				}
			}
		}
		return !found
	})
	return found
}

// checkThreadNumber reports a thread number that is asked for before the team that uses it begins.
func (c *checker) checkThreadNumber(f *front.Func, call front.Expr) {
	if !c.outsideTeams(f, call.Pos()) || len(c.calls.To(f)) > 0 && !c.runsSerially(f) || f.Kind == front.LambdaBody {
		return
	}
	v := receiver(f, call)
	if v == nil {
		return
	}
	team := c.teamAfter(f, call.Pos(), func(r *regions.Region) bool {
		return construct.Mention(r.Directive.Body, v) != nil && !c.asksForThread(r.Directive.Body)
	})
	if team != nil {
		construct.Note(c.u.Warnf(call.Pos(), "'%s' gets the thread's number before the parallel region that uses it, so it is 0 in every thread", v.Name), team.Directive)
	}
}

// asksForThread reports whether code may tell threads apart or share work out in a function that it calls.
func (c *checker) asksForThread(code front.Node) bool {
	return c.calls.Find(calls.In(code), func(site calls.Site) bool {
		f := site.Callee
		return f == nil || construct.Runtime(f) != "" || !f.Model && !f.Trivial && f.Body == nil || len(c.tree.Roots(f)) > 0
	}) != nil
}

// setsUpForTeam reports whether a function sizes shared storage by the answer of a call.
// A team would race on that, and it has nothing else about threads in it:
//
//	tills = calloc(omp_get_num_threads(), sizeof *tills);
func (c *checker) setsUpForTeam(f *front.Func, call *front.Call) bool {
	otherRoutine := func(site calls.Site) bool {
		return construct.Runtime(site.Callee) != "" && site.Expr != front.Expr(call)
	}
	if len(c.tree.Roots(f)) > 0 || c.isCalledInTeam(f) || f.Kind == front.LambdaBody || slices.ContainsFunc(c.calls.From(f), otherRoutine) {
		return false
	}
	isTeamSize := func(t *symex.Term) bool { return t.Op == symex.Ask && ir.Position(t.N) == ir.TeamSize }
	trace := buildir.Of(c.u).Trace(f, symex.Options{Constructs: true, AllAccesses: true, Enters: func(*symex.Callee) bool { return false }})
	return slices.ContainsFunc(trace.Events, func(e *symex.Event) bool {
		holder := e.Addr.Target()
		if e.Kind != symex.Write || holder == nil || holder.Storage != ir.Static || e.Value.Target() == nil {
			return false
		}
		return e.Value.Target().Bytes.Has(isTeamSize)
	})
}

// checkResizes reports omp_set_num_threads in a team, where it concerns only the regions nested in that.
func (c *checker) checkResizes(trace *symex.Trace) {
	for i, e := range trace.Events {
		team := e.Scope.Team()
		if e.Kind != symex.Step || e.Instr.Op != ir.Resize || e.Site != nil {
			continue
		}
		if test := testForZero(e, trace.Events[i:]); test != nil {
			c.u.Warnf(e.Node.Pos(), "omp_set_num_threads needs a positive number, but is called before the test of whether this one is 0").Notef(test.Pos(), "it is tested here")
		}
		if team == nil || team.Instr == nil || ir.Level(team.Instr.N) != ir.Team {
			continue
		}
		var nests, mayNest bool
		for _, later := range trace.Events[i:] {
			if !later.Scope.Within(team) {
				break
			}
			nests = nests || later.Scope.Team() != team
			mayNest = mayNest || later.Kind == symex.Invoke && (later.Effects.Unknown || later.Effects.StartsThreads)
		}
		// The call may be meant for nested regions in unseen code, unless it asks for omp_get_max_threads() of serial code.
		asked := e.Addr.Bare()
		allThreads := asked.Op == symex.Ask && ir.Position(asked.N) == ir.NextTeamSize && asked.In.Team() == nil
		if !nests && !c.asksNextSize(team.Instr.Directive) && (!mayNest || allThreads) && !asked.Is(1) {
			construct.Note(c.u.Warnf(e.Node.Pos(), "this does not change the running team; inside a parallel region omp_set_num_threads only sizes the regions nested in it"), team.Instr.Directive)
		}
	}
}

func (c *checker) asksNextSize(team *front.Directive) bool {
	return slices.ContainsFunc(calls.In(team.Body), func(site calls.Site) bool { return construct.Runtime(site.Callee) == "omp_get_max_threads" })
}

// testForZero returns a later test of whether the number that a call sets is 0, if the call comes whatever it is.
func testForZero(call *symex.Event, later []*symex.Event) front.Node {
	n := call.Addr.Bare()
	for g := range call.Guard.All() {
		if g.Cond.Has(func(t *symex.Term) bool { return t == n }) {
			return nil
		}
	}
	for _, e := range later {
		for g := range e.Guard.Since(symex.Common(e.Guard, call.Guard)) {
			isIf := g.Cause == symex.Branch && g.Instr != nil && g.Instr.Op == ir.If
			if test := g.Cond; isIf && test.Op == symex.Equal && test.X.Bare() == n && test.Y.Is(0) {
				return g.Node
			}
		}
	}
	return nil
}
