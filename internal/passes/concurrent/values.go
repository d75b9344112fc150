package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// The terms of a trace become polynomials over symbols. A number that is no
// polynomial of others is an opaque symbol, which says what it depends on.

// origin is the Tag of a symbol: what its value depends on.
type origin struct {
	counts  *scope        // it is a counter of this scope
	inputs  []affine.Poly // it is a function of these,
	in      *scope        // of the instance of this scope and those around it,
	loopsOf *scope        // of the iteration of the plain loops around this one,
	cell    *cell         // and of whatever is stored here
	varies  bool          // or of nothing that is known

	// synced is set for a value that was read atomically or under a lock.
	synced bool
	// equality is set for the outcome of == on values that are not integers.
	equality bool
	of       *cell // the variable or field whose unknown value it is
	// rounded is set for a computed floating value that was made an integer.
	rounded bool
	loaded  bool // from an array
}

func originOf(s *affine.Symbol) *origin {
	o, _ := s.Tag.(*origin)
	return o
}

// values remembers what the terms of a trace have become.
type values struct {
	numbers  map[*symex.Term]affine.Poly
	conds    map[*symex.Term]affine.Cond
	places   map[*symex.Term]place
	guards   map[*symex.Guard]*guard
	counters map[*symex.Loop]affine.Poly
	pointees map[*affine.Symbol]*object
	nextSize affine.Poly // of a team, by default
}

func newValues() values {
	return values{numbers: map[*symex.Term]affine.Poly{}, conds: map[*symex.Term]affine.Cond{}, places: map[*symex.Term]place{},
		guards: map[*symex.Guard]*guard{}, counters: map[*symex.Loop]affine.Poly{}, pointees: map[*affine.Symbol]*object{}}
}

func (f *finder) symbol(name string, o origin) affine.Poly {
	s, tag := f.space.New(affine.Opaque, name), f.origins.New()
	*tag, s.Tag = o, tag
	return s.Poly()
}

// inputs returns what the values of terms depend on.
func (f *finder) inputs(terms ...*symex.Term) (inputs []affine.Poly) {
	for _, t := range terms {
		switch {
		case t == nil:
		case t.Op == symex.Element || t.Op == symex.FieldAddr || t.Op == symex.Address:
			if p := f.place(t, nil); p.object != nil {
				inputs = p.appendInputs(inputs)
			} else {
				inputs = append(inputs, f.symbol("?", origin{varies: true}))
			}
		default:
			inputs = append(inputs, f.number(t))
		}
	}
	return inputs
}

// number returns a term as an integer. It returns nil for nil.
func (f *finder) number(t *symex.Term) affine.Poly {
	if t == nil {
		return nil
	} else if t.Op == symex.Const {
		return affine.Const(t.N)
	}
	n, known := f.numbers[t]
	if !known {
		n = f.translate(t)
		f.numbers[t] = n
	}
	return n
}

func (f *finder) translate(t *symex.Term) affine.Poly {
	switch t.Op {
	case symex.Input, symex.Unknown:
		return f.input(t)
	case symex.Load:
		return f.load(t)
	case symex.Ask:
		return f.position(ir.Position(t.N), f.scopeOf(t.In))
	case symex.Phi:
		return f.carried(t)
	case symex.After:
		if t.Loop.IsInvariant(t.X) {
			return f.number(t.X)
		}
		return f.symbol("?", origin{inputs: append(f.inputs(t.X), f.counter(t.Loop))})
	case symex.Select:
		c, yes, no := f.cond(t.X), f.number(t.Y), f.number(t.Z)
		return f.tagged(f.space.Choose(c, yes, no), append(inputsOf(c), yes, no)...)
	case symex.Less, symex.Equal, symex.Not, symex.And, symex.Or:
		c := f.cond(t)
		return f.tagged(f.space.Choose(c, affine.Const(1), nil), inputsOf(c)...)
	case symex.ToFloat:
		return f.number(t.X)
	case symex.ToInt:
		return f.symbol("?", origin{inputs: f.inputs(t.X), rounded: t.X.Op != symex.Load || !originOf(f.number(t.X).Symbol()).loaded})
	case symex.Convert:
		if t.Width.Bits >= 16 {
			return f.number(t.X)
		}
	case symex.Element, symex.FieldAddr, symex.Address:
		return f.symbol("&", origin{inputs: f.inputs(t)})
	case symex.Div:
		if difference := t.X; difference.Op == symex.Sub && difference.X.Base != nil {
			if distance, ok := f.distance(difference.X, difference.Y); ok {
				return distance
			}
		}
	case symex.BitXor:
		if t.Y.Is(-1) {
			return f.number(t.X).Scale(-1).Plus(-1)
		}
	}
	if op, arithmetic := t.Op.Arithmetic(); arithmetic {
		x, y := f.number(t.X), f.number(t.Y)
		return f.tagged(f.space.Apply(op, x, y), x, y)
	}
	return f.symbol("?", origin{inputs: f.inputs(t.X, t.Y, t.Z)})
}

// tagged says what p depends on, if it has grown too large and become an opaque symbol.
func (f *finder) tagged(p affine.Poly, inputs ...affine.Poly) affine.Poly {
	if s := p.Symbol(); s != nil && s.Kind == affine.Opaque && s.Tag == nil {
		s.Tag = &origin{inputs: inputs}
	}
	return p
}

func (f *finder) input(t *symex.Term) affine.Poly {
	s := f.scopeOf(t.In)
	from := origin{in: s, synced: t.Origin == symex.Synced}
	var of place
	if t.Of != nil {
		if of = f.place(t.Of, nil); of.object != nil {
			from.of = of.cell()
		}
	}
	switch {
	case t.Origin == symex.Parameter || t.Origin == symex.Reference:
		if from = (origin{}); f.summary && t.Base == nil && slices.Contains(f.trace.Params, t) {
			from = origin{in: f.scopeOf(f.trace.Events[0].Scope), synced: true} // each caller has numbers of its own
		}
	case t.Origin == symex.Settled && of.object != nil:
		from.in, from.loopsOf, from.inputs = nil, s, of.inputs()
	case t.Origin == symex.Unset && of.object != nil:
		from.in, from.inputs = nil, of.inputs()
	}
	return f.symbol("?", from)
}

func (f *finder) load(t *symex.Term) affine.Poly {
	p := f.place(t.X, front.Basic(front.Int))
	if p.object == nil {
		return f.symbol("?", origin{varies: true})
	}
	from := origin{cell: p.cell(), inputs: p.inputs(), synced: t.Origin == symex.Synced}
	from.loaded = slices.ContainsFunc(p.steps, func(s step) bool { return s.kind == indexStep && len(s.index) > 0 })
	if !from.loaded {
		from.of = from.cell
	}
	return f.symbol("?", from)
}

// carried returns the value of a variable in iteration k of a loop. One that moves
// in equal steps has its value for that k, and any other an unknown one.
func (f *finder) carried(phi *symex.Term) affine.Poly {
	if phi.Y == phi || phi.Loop.Once {
		return f.number(phi.X)
	}
	if offset, steps := f.offset(phi); steps && phi.Base == nil {
		return f.number(phi.X).Add(offset)
	}
	n := f.symbol("?", origin{})
	f.numbers[phi] = n
	from := originOf(n.Symbol())
	if of := f.place(phi.Of, nil); of.object != nil {
		if phi.Var != nil {
			of = of.then(step{field: phi.Var})
		}
		from.of = of.cell()
	}
	from.inputs = append(f.inputs(phi.X, phi.Y), f.counter(phi.Loop))
	return n
}

// offset returns how far a Phi has moved by iteration k, if it moves in equal steps.
// Iterations that are shared out run in no order, so only their counters do.
func (f *finder) offset(phi *symex.Term) (affine.Poly, bool) {
	added, subtracted, steps := phi.Step()
	if !steps || phi.Loop.Scope.Instr.Has(ir.Divided) && phi.Origin != symex.Counts {
		return nil, false
	}
	var step affine.Poly
	for _, t := range added {
		step = step.Add(f.number(t))
	}
	for _, t := range subtracted {
		step = step.Sub(f.number(t))
	}
	k := f.counter(phi.Loop)
	return f.tagged(f.space.Apply("*", step, k), step, k), true
}

// position answers the OpenMP library's questions about threads and teams.
func (f *finder) position(p ir.Position, s *scope) affine.Poly {
	level := s.team
	if p == ir.LeagueMember || p == ir.LeagueSize {
		level = s.league
	}
	counts := p == ir.TeamSize || p == ir.LeagueSize
	switch {
	case p == ir.NextTeamSize:
		return f.nextTeamSize()
	case p == ir.Iteration && len(s.counters) > 0:
		return s.counters[0]
	case level == nil && !counts && s.generator.kind == taskScope:
	case level == nil:
		return f.symbol("?", origin{})
	case counts:
		return level.size
	case level.kind == leagueScope || s.generator == level && !s.inTaskloop():
		return level.counters[0]
	}
	return f.symbol("thread", origin{in: s, equality: true})
}

func (f *finder) nextTeamSize() affine.Poly {
	if f.threads != nil {
		return f.threads
	} else if f.nextSize == nil {
		f.nextSize = f.symbol("threads", origin{})
	}
	return f.nextSize
}

// cond returns a term as a condition. That of nil holds.
func (f *finder) cond(t *symex.Term) affine.Cond {
	if t == nil {
		return affine.Truth(true)
	}
	c, known := f.conds[t]
	if known {
		return c
	}
	switch t.Op {
	case symex.Not:
		c = f.cond(t.X).Not()
	case symex.And:
		c = f.bounded(affine.And(f.cond(t.X), f.cond(t.Y)))
	case symex.Or:
		c = f.bounded(affine.Or(f.cond(t.X), f.cond(t.Y)))
	case symex.Less, symex.Equal:
		c = f.comparison(t)
	default:
		c = affine.Compare(f.number(t), "!=", nil)
	}
	f.conds[t] = c
	return c
}

func (f *finder) comparison(t *symex.Term) affine.Cond {
	op := pick[front.Op](t.Op == symex.Less, "<", "==")
	ofPointers := t.X.Base != nil && t.Y.Base != nil
	if ofPointers {
		if distance, ok := f.distance(t.X, t.Y); ok {
			return affine.Compare(distance, op, nil)
		}
	}
	if ofPointers || t.Width.Float {
		return affine.Compare(f.symbol("?", origin{inputs: f.inputs(t.X, t.Y), equality: op == "=="}), ">", nil)
	}
	return affine.Compare(f.number(t.X), op, f.number(t.Y))
}

// bounded replaces a condition that has grown too large by an unknown one.
func (f *finder) bounded(c affine.Cond) affine.Cond {
	const mostAtoms = 40
	if inputs := inputsOf(c); len(inputs) > mostAtoms {
		return affine.Compare(f.symbol("?", origin{inputs: inputs, equality: true}), ">", nil)
	}
	return c
}

func inputsOf(c affine.Cond) []affine.Poly {
	inputs := []affine.Poly{c.P}
	for _, part := range c.Parts {
		inputs = append(inputs, inputsOf(part)...)
	}
	return inputs
}

// guard is a condition that holds at an access, with those further out.
type guard struct {
	cond    affine.Cond
	outer   *guard
	serial  bool // it is a test in code before the region
	assumed bool // the program stops where it fails
	dead    bool // it, or one further out, never holds
	// loop and counter are set if it is the condition of a loop.
	loop    *scope
	counter affine.Poly
}

func (f *finder) guard(source *symex.Guard) *guard {
	if source == nil {
		return nil
	}
	g := f.guards[source]
	if g == nil {
		s := f.scopeOf(source.In)
		g = &guard{cond: f.cond(source.Cond), outer: f.guard(source.Parent), assumed: source.Cause == symex.Assumed, serial: s.concurrent == nil && !f.tasking}
		if source.Instr != nil && source.Instr.Op == ir.While && source.In != nil && source.In.Instr == source.Instr.Target && !source.In.Loop.Once {
			g.loop, g.counter = s, f.counter(source.In.Loop)
			g.cond = f.loopCondition(g.cond, source.In.Loop, g.counter)
		}
		g.dead = g.cond.IsFalse() || g.outer != nil && g.outer.dead
		f.guards[source] = g
	}
	return g
}

// within reports whether g holds all the conditions of outer.
func (g *guard) within(outer *guard) bool {
	for g != nil && g != outer {
		g = g.outer
	}
	return g == outer
}

// loopCondition returns what holds in iteration k because the loop's test has passed that far.
func (f *finder) loopCondition(test affine.Cond, loop *symex.Loop, k affine.Poly) affine.Cond {
	slope, _, linear := test.P.Linear(k.Symbol())
	step, constant := slope.Constant()
	switch steady := linear && constant; {
	case test.Relation == affine.NonZero && steady && step > 0:
		return affine.Compare(test.P, "<", nil)
	case test.Relation == affine.NonZero && steady && step < 0:
		return affine.Compare(test.P, ">", nil)
	case test.Relation == affine.NonNegative && steady && step > 0:
		// As in for (unsigned i = 0; i >= 0; i++), the test stays true until the counter wraps. Count on the first iteration only.
		return affine.And(test, affine.Compare(k, "==", nil))
	case test.Relation == affine.NonNegative && steady && step == -1:
		f.noticeWindow(loop, test.P.Add(k))
	}
	return test
}

// noticeWindow recognises a loop from c-r to c+r. Such windows overlap their
// neighbours whatever the radii are, so r is taken to be the same for all.
func (f *finder) noticeWindow(loop *symex.Loop, width affine.Poly) {
	for _, phi := range loop.Phis {
		if phi.Origin != symex.Counts || phi.Base != nil {
			continue
		}
		for _, t := range f.number(phi.X) {
			if t.Coef != -1 || len(t.Factors) != 1 || t.Factors[0].Kind != affine.Opaque {
				continue
			}
			if _, constant := width.Sub(t.Factors[0].Poly().Scale(2)).Constant(); constant {
				t.Factors[0].Tag = &origin{}
			}
		}
	}
}
