// Package cudaglobalrace finds threads that all update one place in global memory.
package cudaglobalrace

import (
	_ "embed"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the check.
var Analyzer = &analysis.Analyzer{
	Name:     "cudaglobalrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, threads.Analyzer},
	Run:      threads.EachWithKernels(check),
}

func check(u *unit.Reading, info *threads.Info) {
	for _, kernel := range info.Kernels() {
		var pairs []*pair
		reported := map[*symex.Term]bool{}
		for _, e := range kernel.Trace().Events {
			if e.Kind != symex.Write || e.Addr.Base == nil || e.Addr.Deps&symex.OnShared != 0 || reported[e.Addr.Base] {
				continue
			}
			isUnknown := e.Addr.Deps&symex.OnUnknown != 0
			if isUnknown && !kernel.HasAtomicTwin(e) {
				continue
			}
			if isUnknown || kernel.Tallies(e) {
				reported[e.Addr.Base] = true
				threads.NoteCalls(u.Warnf(e.Node.Pos(), "threads whose data picks the same element update '%s' without an atomic operation", u.Spelled(e.Node)), e).
					Between(threads.Sides(e, e))
				continue
			}
			if pairs == nil {
				pairs = pairsOf(kernel)
			}
			p := surest(pairs, e)
			if level := levelOf(kernel, p, e); p != nil && u.Shows(level) && !kernel.Locks(e) {
				reported[e.Addr.Base] = true
				p.report(u, level, e)
			} else if kernel.IgnoresPart(e) {
				reported[e.Addr.Base] = true
				threads.NoteCalls(u.Warnf(e.Node.Pos(), "threads that differ only in the other part of their index update '%s' without an atomic operation", u.Spelled(e.Node)), e).
					Between(threads.Sides(e, e))
			} else if u.Shows(unit.Possible) && accumulates(kernel, e) {
				reported[e.Addr.Base] = true
				threads.NoteCalls(u.Reportf(unit.Possible, e.Node.Pos(), "'%s' is updated without an atomic operation, so no two threads' data may pick the same element", u.Spelled(e.Node)), e).
					Between(threads.Sides(e, e))
			}
		}
		checkNeighbours(u, kernel, reported)
		if u.Shows(unit.Possible) {
			checkGathers(u, kernel, reported)
		}
		checkResets(u, kernel, reported)
		checkPhases(u, kernel, reported)
	}
}

// accumulates reports whether e adds to an element that a table of indices picks: o[index[i]] += x.
func accumulates(kernel *threads.Kernel, e *symex.Event) bool {
	if !e.Update || e.Value.Op != symex.Mix || e.Addr.Op != symex.Element || e.Addr.Y.Bare().Op != symex.Load || !kernel.Scatters(e) {
		return false
	}
	// If the index subscripts another array too, as in o[index[i]] += x[index[i]], it is likely a list of distinct items.
	index := e.Addr.Y.Bare()
	return !slices.ContainsFunc(kernel.Trace().Events, func(other *symex.Event) bool {
		return other.IsAccess() && other.Addr != e.Addr && other.Addr.Deps&symex.OnData != 0 && other.Addr.Has(func(t *symex.Term) bool { return t == index })
	})
}

// surest returns a pair that clashes at a write, and one that owes nothing to a guess if there is any.
func surest(pairs []*pair, e *symex.Event) (found *pair) {
	for _, p := range pairs {
		if (found == nil || p.level() > found.level()) && p.clash(e) {
			if found = p; p.level() == unit.Warning {
				break
			}
		}
	}
	return found
}

// level is Possible where only a guess at the launch says that both threads exist.
func (p *pair) level() unit.Level {
	if p.guessedGrid || p.guessedAxis() != 0 && !p.ownAxis {
		return unit.Possible
	}
	return unit.Warning
}

// levelOf takes an atomic update beside e for proof that the launch has both threads.
func levelOf(kernel *threads.Kernel, p *pair, e *symex.Event) unit.Level {
	if p == nil {
		return unit.Silent
	} else if p.level() == unit.Possible && kernel.HasAtomicTwin(e) {
		return unit.Warning
	}
	return p.level()
}

// pair is two threads that run at the same time.
type pair struct {
	setup        *threads.Setup
	one, other   *symex.Machine
	thread       threads.Thread // the other one; the first is thread 0
	acrossBlocks bool
	guessedGrid  bool // the grid may be flat along the axis on which they differ
	ownAxis      bool // the kernel itself, and not only a helper, goes by the axis on which they differ
}

// pairsOf pairs the first thread with its neighbours in the warp, the block and the grid.
func pairsOf(kernel *threads.Kernel) []*pair {
	pairs := []*pair{}
	for _, setup := range kernel.Setups() {
		first := kernel.Trace().Machine(&setup.Scenario)
		add := func(thread threads.Thread, block [3]int64) {
			m := kernel.Trace().Machine(&setup.Scenario)
			m.Start(thread.Index, block)
			p := &pair{setup: setup, one: first, other: m, thread: thread, acrossBlocks: block != [3]int64{}}
			p.guessedGrid = p.acrossBlocks && !setup.GridSpreads(slices.Index(block[:], 1))
			p.ownAxis = p.guessedAxis() != 0 && slices.ContainsFunc(kernel.Trace().Events, func(e *symex.Event) bool {
				return e.Site == nil && e.IsAccess() && e.Addr.Deps&p.guessedAxis() != 0
			})
			pairs = append(pairs, p)
		}
		width, height := setup.Block[0].N, setup.Block[1].N
		for _, rank := range [...]int64{1, width, width * height, 32} {
			if thread := setup.Thread(rank); rank < setup.Count() && thread.Sure {
				add(thread, [3]int64{})
			}
		}
		for axis, size := range setup.Grid {
			if size.N > 1 {
				var block [3]int64
				block[axis] = 1
				add(setup.Thread(0), block)
			}
		}
	}
	return pairs
}

// clash reports whether both threads make the write at one address, in the
// first iteration of its loops, and it matters which comes first.
func (p *pair) clash(e *symex.Event) bool {
	p.one.Enter(e)
	p.other.Enter(e)
	a, b := p.one.Eval(e.Addr), p.other.Eval(e.Addr)
	sameAddress := a.Decided() && b.Decided() && a.N == b.N
	if !sameAddress || e.Addr.Has(dividesByGuess(p.one)) && !(p.acrossBlocks && sumsGroups(e)) {
		return false
	}
	if along := p.guessedAxis(); along != 0 && e.Value.Deps&(along|symex.OnData) == 0 {
		return false
	}
	verdict := max(p.one.Holds(e.Guard, nil), p.other.Holds(e.Guard, nil))
	if verdict > symex.ByData {
		return false
	}
	tested := false
	for g := range e.Guard.All() {
		deps := g.Cond.Deps
		switch {
		case g.Cond.Op == symex.Equal && deps&symex.OnData != 0 && !threads.Counts(e):
			return false // the data may pick one thread
		case deps&symex.OnThread != 0 && deps&symex.OnInput != 0 && e.Value.Deps&symex.Varying == 0 && !threads.Counts(e) && p.other.Eval(g.Cond).Quality > symex.Chosen:
			// In if (i < n) *p = 0, the value does not depend on the thread, so n is likely meant to be 1.
			return false
		case deps&symex.OnShape != 0 && deps&p.guessedAxis() != 0:
			// The test uses blockDim and an axis that is only guessed. In the real block it may let just one thread through.
			return false
		case p.acrossBlocks && g.Cond.Has(differsByBlock) && (p.one.Passes(g) > symex.Likely || p.other.Passes(g) > symex.Likely || g.Cond.Has(isLoad)):
			return false // it may pick one block
		}
		tested = tested || deps&symex.OnData != 0 && g.Cond.Uses(e.Addr)
	}
	if threads.Modifies(e) {
		return true
	}
	x, y := p.one.Identity(e.Value), p.other.Identity(e.Value)
	if x.Quality == symex.Lost || y.Quality == symex.Lost {
		// The values are not known, but the result of a loop over each thread's own data surely differs between threads.
		return !p.acrossBlocks && verdict <= symex.Likely && e.Addr.Deps&symex.Varying == 0 && e.Value.Op == symex.After &&
			e.Value.Deps&(symex.OnData|symex.OnUnknown) == symex.OnData
	}
	return (tested || verdict <= symex.Likely) && x.N != y.N
}

// sumsGroups reports whether e is o[blockIdx.x / per] += x, which groups of blocks share.
func sumsGroups(e *symex.Event) bool {
	if !e.Update || e.Addr.Op != symex.Element || e.Addr.X != e.Addr.Base {
		return false
	}
	index := e.Addr.Y.Bare()
	return index.Op == symex.Div && index.X.Bare().Op == symex.BlockIdx
}

// guessedAxis returns the axis y or z if the two threads differ along it, and it
// is only a guess that the block has any.
func (p *pair) guessedAxis() symex.Deps {
	for axis := 1; axis < 3; axis++ {
		if p.thread.Index[axis] != 0 && p.setup.Block[axis].Quality > symex.Chosen {
			return symex.OnThreadX << axis
		}
	}
	return 0
}

func differsByBlock(t *symex.Term) bool { return t.Op == symex.BlockIdx || t.IsSharedLoad() }

func isLoad(t *symex.Term) bool { return t.Op == symex.Load }

// dividesByGuess matches a quotient or a choice that a large guess makes the
// same for both threads, although real inputs may not.
func dividesByGuess(m *symex.Machine) func(*symex.Term) bool {
	return func(t *symex.Term) bool {
		switch t.Op {
		case symex.Div, symex.Shr:
			return t.X.Deps&(symex.OnThread|symex.OnBlock) != 0 && m.Eval(t.Y).Quality > symex.Chosen
		case symex.Select:
			return t.X.Deps&symex.OnInput != 0
		}
		return false
	}
}

func (p *pair) report(u *unit.Reading, level unit.Level, e *symex.Event) {
	who := "several threads"
	if p.acrossBlocks {
		who = "threads of several blocks"
	}
	var f *unit.Finding
	if threads.Modifies(e) {
		f = u.Reportf(level, e.Node.Pos(), "%s update '%s' at the same address without an atomic operation", who, u.Spelled(e.Node))
	} else {
		f = u.Reportf(level, e.Node.Pos(), "%s write different values to '%s' at the same address", who, u.Spelled(e.Node))
	}
	if p.acrossBlocks {
		f.Notef(e.Node.Pos(), "%s of the first two blocks meet here", p.thread)
		f.Between(threads.Side(e, p.thread.String()+" of one block"), threads.Side(e, p.thread.String()+" of the next block"))
	} else {
		f.Notef(e.Node.Pos(), "%s and %s of one block meet here", p.setup.Thread(0), p.thread)
		f.Between(threads.Side(e, p.setup.Thread(0)), threads.Side(e, p.thread))
	}
	p.setup.NoteLaunch(threads.NoteCalls(f, e))
}
