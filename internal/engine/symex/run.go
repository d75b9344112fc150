package symex

// Plan says which part of a trace a thread is to be run through.
type Plan struct {
	// Iterations returns how many iterations of a loop to run at most, given how
	// sure the machine is that there is another.
	Iterations func(loop *Loop, again Verdict) int
	// Visit is called for each wanted event, whether or not its guard holds.
	Visit func(*Event)
	// Skipped is called when iterations of a loop are left out. It may be nil.
	Skipped func(*Loop)
	// Budget limits the terms evaluated for one thread.
	Budget int

	events []*Event // the wanted ones, and the starts of the loops that matter
	needed visited
}

// Plan prepares runs through the events that want accepts.
func (t *Trace) Plan(want func(*Event) bool) *Plan {
	p := &Plan{needed: visited{walks: 1}}
	loops, guards := map[*Loop]bool{}, map[*Guard]bool{}
	var needLoop func(*Loop)
	need := func(term *Term) {
		p.needed.walk(term, func(term *Term) bool {
			if term.Op == After {
				needLoop(term.Loop)
			}
			return true
		})
	}
	needGuard := func(g *Guard) {
		for ; g != nil && !guards[g]; g = g.Parent {
			guards[g] = true
			need(g.Cond)
		}
	}
	needLoop = func(l *Loop) {
		for ; l != nil && !loops[l]; l = l.Parent {
			loops[l] = true
			needGuard(l.Entry)
			needGuard(l.Again)
		}
	}
	wanted := make([]bool, len(t.Events))
	for i, e := range t.Events {
		if wanted[i] = e.Kind != Repeat && want(e); wanted[i] {
			needLoop(e.Loop)
			needGuard(e.Guard)
			need(e.Addr)
			for _, arg := range e.Args {
				need(arg)
			}
		}
	}
	for i, e := range t.Events {
		if wanted[i] || e.Kind == Repeat && loops[e.Loop] {
			p.events = append(p.events, e)
		}
	}
	return p
}

// Run takes the current thread through a plan. It reports whether the budget
// was enough.
func (m *Machine) Run(p *Plan) bool {
	m.work = 0
	return m.run(p, p.events)
}

func (m *Machine) run(p *Plan, events []*Event) bool {
	for i := 0; i < len(events); i++ {
		if m.work++; m.work > p.Budget {
			return false
		}
		e := events[i]
		if e.Kind != Repeat {
			p.Visit(e)
			continue
		}
		first := i + 1
		for i+1 < len(events) && e.Loop.Contains(events[i+1]) {
			i++
		}
		if !m.repeat(p, e.Loop, events[first:i+1]) {
			return false
		}
	}
	return true
}

func (m *Machine) repeat(p *Plan, loop *Loop, body []*Event) bool {
	var phis []*Term
	for _, phi := range loop.Phis {
		if p.needed.has(phi) && phi.Y != nil {
			phis = append(phis, phi)
		}
	}
	values := make([]Value, len(phis))
	set := func(from func(*Term) *Term) {
		for i, phi := range phis {
			values[i] = m.Eval(from(phi))
		}
		for i, phi := range phis {
			m.phis[phi] = values[i]
		}
		m.tick()
	}
	m.ended[loop] = false
	set(func(phi *Term) *Term { return phi.X })
	if m.Holds(loop.Entry, nil) == Never {
		return true
	}
	worst := Certain
	for iteration := 1; ; iteration++ {
		m.iterations = append(m.iterations, int64(iteration))
		finished, again := m.run(p, body), Never
		if !loop.Once {
			again = m.Holds(loop.Again, loop.Entry)
		}
		m.iterations = m.iterations[:len(m.iterations)-1]
		if !finished {
			return false
		}
		if again == Never {
			m.ended[loop] = worst <= Likely
			m.tick()
			return true
		}
		if worst = max(worst, again); iteration >= p.Iterations(loop, worst) {
			break
		}
		if m.work++; m.work > p.Budget {
			return false
		}
		set(func(phi *Term) *Term { return phi.Y })
	}
	for _, phi := range phis {
		delete(m.phis, phi)
	}
	m.tick()
	if p.Skipped != nil {
		p.Skipped(loop)
	}
	return true
}

// Iteration tells apart the iterations of the loops that the thread is in. It
// is the same for all threads.
func (m *Machine) Iteration() (id int64) {
	for _, iteration := range m.iterations {
		id = scramble(id, iteration)
	}
	return id
}

// Order places the event that is being visited in the program, with the three
// outermost loops unrolled. It compares across threads.
func (m *Machine) Order(e *Event) int64 {
	const levels, indexBits, iterationBits = 3, 12, 5
	loops := make([]*Loop, 0, 8)
	for loop := e.Loop; loop != nil; loop = loop.Parent {
		loops = append(loops, loop)
	}
	scale := len(m.trace.Events)>>indexBits + 1
	var order int64
	for level := range levels {
		index, iteration := e.Index, int64(0)
		if level < len(loops) {
			index, iteration = loops[len(loops)-1-level].Begin, min(m.iterations[level], 1<<iterationBits-1)
		}
		order = (order<<indexBits|int64(index/scale))<<iterationBits | iteration
	}
	return order<<indexBits | int64(e.Index/scale)
}

// Enter sets the machine to the first iteration of the loops around e.
func (m *Machine) Enter(e *Event) { m.enter(e.Loop) }

func (m *Machine) enter(loop *Loop) {
	if loop == nil {
		return
	}
	m.enter(loop.Parent)
	for _, phi := range loop.Phis {
		v := m.Eval(phi.X)
		v.Quality = max(v.Quality, Chosen)
		m.phis[phi] = v
	}
	m.tick()
}

// Geometric reports whether a variable that ends the loop is divided in each
// iteration, or multiplied.
func (l *Loop) Geometric() (shrinks, grows bool) {
	for g := range l.Again.Since(l.Entry) {
		g.Cond.Walk(func(t *Term) bool {
			if t.Op == Phi && t.Loop == l && t.Y != nil {
				next := t.Y.Bare()
				shrinks = shrinks || next.Op == Div || next.Op == Shr
				grows = grows || next.Op == Mul || next.Op == Shl || next.Op == Add && next.X == next.Y
			}
			return t.Op != Phi
		})
	}
	return shrinks, grows
}

// FirstIteration reports whether every loop that the thread is in has just begun.
func (m *Machine) FirstIteration() bool {
	for _, iteration := range m.iterations {
		if iteration > 1 {
			return false
		}
	}
	return true
}
