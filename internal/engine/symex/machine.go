package symex

import "github.com/hpcvet/hpcvet/internal/ir"

// Quality says how far a number can be trusted. Each is worse than the one before.
type Quality uint8

const (
	Exact     Quality = iota
	Chosen            // one of several exact numbers, picked by a guess
	Guessed           // computed from guesses for the inputs
	Scattered         // computed from a guess for data that differs between threads
	Opaque            // no number, but a fingerprint: equal values have equal ones
	Lost
)

// Value is what a term comes to in one thread.
type Value struct {
	N       int64
	Quality Quality
}

// Decided reports whether v is a number that depends on nothing but the scenario.
func (v Value) Decided() bool { return v.Quality <= Guessed }

// Scenario is a launch to try a trace in. Inputs that it leaves open get large
// unrelated numbers, so that two addresses are equal only if they are for any
// input.
type Scenario struct {
	Block, Grid [3]Value
	Inputs      map[*Term]Value
	// Small selects the inputs that get the number SmallValue instead.
	Small      func(*Term) bool
	SmallValue int64
}

// Machine evaluates the terms of a trace for one thread at a time.
type Machine struct {
	trace         *Trace
	scenario      *Scenario
	thread, block [3]int64

	// threadTime and loopTime date the memo: what depends on a loop is good for
	// one iteration, and the rest for one thread.
	threadTime, loopTime uint32
	phis                 map[*Term]Value
	ended                map[*Loop]bool
	iterations           []int64 // of the loops that the thread is in, outermost first
	work                 int
}

type memo struct {
	Value
	time     uint32
	identity int64
}

// Machine returns a machine that is set to the first thread of the first block.
func (t *Trace) Machine(s *Scenario) *Machine {
	m := &Machine{trace: t, scenario: s, phis: map[*Term]Value{}, ended: map[*Loop]bool{}}
	m.Start([3]int64{}, [3]int64{})
	return m
}

// tick makes stale all that depends on a loop.
func (m *Machine) tick() {
	m.trace.clock++
	m.loopTime = m.trace.clock
}

// Start sets the machine to a thread.
func (m *Machine) Start(thread, block [3]int64) {
	m.thread, m.block = thread, block
	m.tick()
	m.threadTime = m.loopTime
	clear(m.phis)
	clear(m.ended)
}

// objectShift puts each object at an address of its own.
const objectShift = 44

// Locate splits an address into its object, which may be nil, and an offset.
func (t *Trace) Locate(addr int64) (*Object, int64) {
	id := (addr + 1<<(objectShift-1)) >> objectShift
	if id < 1 || id > int64(len(t.terms.objects)) {
		return nil, addr
	}
	o, offset := t.terms.objects[id-1], addr-id<<objectShift
	if o.Storage == ir.Shared && offset >= 1<<31 && offset < 1<<38 {
		offset = int64(int32(offset)) // shared addresses have 32 bits, and wrap
	}
	return o, offset
}

// Eval returns what t comes to.
func (m *Machine) Eval(t *Term) Value {
	if t.Op == Const {
		return Value{N: t.N}
	}
	time := m.threadTime
	if t.Deps&OnLoop != 0 {
		time = m.loopTime
	}
	if t.id >= len(m.trace.memo) {
		m.trace.memo = append(m.trace.memo, make([]memo, len(m.trace.terms.all)-len(m.trace.memo))...)
	}
	if m.trace.memo[t.id].time != time {
		m.work++
		m.trace.memo[t.id] = memo{Value: m.compute(t), time: time}
	}
	return m.trace.memo[t.id].Value
}

var lost = Value{Quality: Lost}

func (m *Machine) compute(t *Term) Value {
	switch t.Op {
	case ThreadIdx:
		return Value{N: m.thread[t.N]}
	case BlockIdx:
		return Value{N: m.block[t.N]}
	case BlockDim:
		return m.scenario.Block[t.N]
	case GridDim:
		return m.scenario.Grid[t.N]
	case WarpSize:
		return Value{64, Chosen}
	case Address:
		return Value{N: int64(t.Object.id) << objectShift}
	case Input, Load, Field:
		return m.outside(t)
	case Phi:
		if v, ok := m.phis[t]; ok {
			return v
		}
		return lost
	case After:
		if m.ended[t.Loop] {
			return m.Eval(t.X)
		}
		return lost
	case Element:
		base, index, size := m.Eval(t.X), m.Eval(t.Y), m.Eval(t.Z)
		if quality := max(base.Quality, index.Quality, size.Quality); quality < Opaque {
			return Value{base.N + index.N*size.N, quality}
		}
		return m.fingerprint(t)
	case FieldAddr:
		if v := m.Eval(t.X); t.N >= 0 {
			return Value{v.N + t.N, v.Quality}
		}
		return m.fingerprint(t)
	case Select:
		return m.selected(t)
	case And, Or:
		return m.logical(t)
	case Not:
		v := m.Eval(t.X)
		if v.Quality >= Opaque {
			return m.fingerprint(t)
		}
		return Value{truth(v.N == 0), v.Quality}
	case Convert:
		v := m.Eval(t.X)
		return wrapped(v.N, t.Width, v.Quality)
	case Unknown, Ask:
		return lost
	case Mix, With, ToFloat, ToInt, Ratio, FuncRef, Copy:
		return m.fingerprint(t)
	}
	a, b := m.Eval(t.X), m.Eval(t.Y)
	quality := max(a.Quality, b.Quality)
	if quality >= Opaque || t.Width.Float || quality == Scattered && (t.Op == Less || t.Op == Equal) {
		return m.fingerprint(t)
	}
	if t.Op == BitAnd && t.Deps&OnThread != 0 && (oddMask(a, t.X) || oddMask(b, t.Y)) {
		return m.fingerprint(t)
	}
	a, b = wrapped(a.N, t.Width, a.Quality), wrapped(b.N, t.Width, b.Quality)
	if quality >= Guessed && t.Width.Bits == 32 && t.Op >= Add && t.Op <= Mul {
		for _, operand := range [...]*Value{&a, &b} {
			if operand.Quality < Guessed {
				// A result with a guess in it is not cut to 32 bits, so an unsigned -1 must stay -1.
				operand.N = int64(int32(operand.N))
			}
		}
	}
	n, ok := compute(t.Op, t.Width, a.N, b.N)
	if !ok {
		return m.fingerprint(t)
	}
	// Guesses are all about as large, so their quotient would be 0 or 1. But cells / (width * height) may be any size: guess it anew.
	dividesGuesses := t.Op == Div && a.Quality == Guessed && b.Quality == Guessed && isSize(t.X) && isSize(t.Y)
	if dividesGuesses && n <= 4 && a.N > 0 && a.N%b.N != 0 && m.scenario.Block[0].N > 0 {
		return m.guess(t, int64(uint64(scramble(a.N, b.N))>>8))
	}
	return wrapped(n, t.Width, quality)
}

// oddMask reports whether a mask comes from a guess that is no power of two,
// which the real input is sure to be.
func oddMask(v Value, t *Term) bool {
	isMask := func(n int64) bool { return n&(n+1) == 0 || n&(n-1) == 0 && t.Bare().Op != Sub }
	return v.Quality == Guessed && t.Deps&OnThread == 0 && !isMask(v.N) && !isMask(^v.N)
}

// wrapped reduces n to a width. A guess is left alone, since real inputs
// are taken not to overflow.
func wrapped(n int64, w Width, quality Quality) Value {
	if quality >= Opaque || quality >= Guessed && w.size() == 32 {
		return Value{n, quality}
	}
	return Value{w.wrap(n), quality}
}

func scramble(a, b int64) int64 {
	h := (uint64(a) ^ uint64(b)*0x9e3779b97f4a7c15) * 0xff51afd7ed558ccd
	return int64(h ^ h>>29)
}

// Identity is like Eval, but gives a fingerprint in place of a guess at data,
// so that it can be compared between threads.
func (m *Machine) Identity(t *Term) Value {
	v := m.Eval(t)
	if v.Quality != Scattered {
		return v
	}
	if m.trace.memo[t.id].identity == 0 {
		identity := m.fingerprint(t)
		if identity.Quality == Lost {
			return lost
		}
		m.trace.memo[t.id].identity = identity.N
	}
	return Value{m.trace.memo[t.id].identity, Opaque}
}

func (m *Machine) fingerprint(t *Term) Value {
	if t.Op == Phi {
		return lost // its operands do not say which iteration it is in
	}
	h := scramble(int64(t.Op), t.N)
	if t.Var != nil {
		h = scramble(h, m.trace.terms.layout.identity(t.Var))
	}
	if t.Func != nil {
		h = scramble(h, int64(t.Func.Pos))
	}
	if t.IsSharedLoad() {
		h = scramble(h, m.block[0]+m.block[1]<<20+m.block[2]<<40)
	}
	for _, operand := range [...]*Term{t.X, t.Y, t.Z} {
		if operand != nil {
			v := m.Identity(operand)
			if v.Quality == Lost {
				return lost
			}
			h = scramble(h, v.N)
		}
	}
	return Value{h, Opaque}
}

// outside guesses a value that the code gets from elsewhere.
func (m *Machine) outside(t *Term) Value {
	if v, ok := m.scenario.Inputs[t]; ok {
		return v
	}
	which := t.N
	if t.Op != Input {
		identity := m.fingerprint(t)
		if identity.Quality == Lost || t.Op == Field && t.X.Op == Mix {
			return identity
		}
		which = int64(uint64(identity.N) >> 8)
	}
	switch {
	case t.Deps&OnData != 0 && t.Pointer:
		return Value{which, Opaque}
	case t.Deps&OnData != 0:
		return Value{1, Scattered}
	case t.Pointer:
		return Value{(1<<17 + which%(1<<17)) << objectShift, Guessed}
	}
	return m.guess(t, which)
}

func isSize(t *Term) bool { return t.Deps&^OnShape == OnInput }

// guess picks one of several numbers for t.
func (m *Machine) guess(t *Term, which int64) Value {
	if m.scenario.Small != nil && m.scenario.Small(t) {
		return Value{m.scenario.SmallValue, Guessed}
	}
	k := which % 61
	n := 65537 + 4098*k + 14*k*k
	if t.Op == Load && t.X.Deps&OnBlock != 0 {
		n += 64 * (which >> 8 % 1021) // or one pair of blocks in 61 would find the same start[blockIdx.x]
	}
	return Value{n, Guessed}
}

func (m *Machine) selected(t *Term) Value {
	cond := m.Eval(t.X)
	if !cond.Decided() {
		if yes, no := m.Eval(t.Y), m.Eval(t.Z); yes == no && yes.Decided() {
			return yes
		}
		return m.fingerprint(t)
	}
	arm := t.Z
	if cond.N != 0 {
		arm = t.Y
	}
	v := m.Eval(arm)
	v.Quality = max(v.Quality, min(cond.Quality, Chosen))
	return v
}

func (m *Machine) logical(t *Term) Value {
	decisive := truth(t.Op == Or)
	a, b := m.Eval(t.X), m.Eval(t.Y)
	if b.Quality < a.Quality {
		a, b = b, a
	}
	switch {
	case a.Decided() && a.N == decisive:
		return a
	case b.Decided():
		return b
	}
	return m.fingerprint(t)
}

// Verdict says whether a guard holds. Each is less certain than the one before.
type Verdict uint8

const (
	Certain  Verdict = iota
	Likely           // it holds for the guesses made
	Possible         // it holds for other values of inputs that all threads share
	ByData           // it holds in the threads that have the right data
	Unsure           // it rests on something unknown
	Never
)

// Holds says whether the current thread gets past the conditions that g adds to
// an ancestor.
func (m *Machine) Holds(g, ancestor *Guard) (verdict Verdict) {
	for ; g.size() > ancestor.size() && verdict != Never; g = g.Parent {
		verdict = max(verdict, m.Passes(g))
	}
	return verdict
}

// Passes is like Holds for the last condition of g alone.
func (m *Machine) Passes(g *Guard) Verdict {
	v, deps := m.Eval(g.Cond), g.Cond.Deps
	switch {
	case v.Decided() && v.N != 0 && v.Quality == Exact:
		return Certain
	case v.Decided() && v.N != 0:
		return Likely
	case v.Decided() && deps&(Varying|OnLoop) == 0 && deps&(OnInput|OnBlock) != 0 && (v.Quality != Exact || deps&OnBlock != 0):
		return Possible
	case v.Quality == Guessed && deps&Varying == 0 && deps&OnInput != 0 && m.FirstIteration():
		return Possible // such as a loop from one input up to another
	case v.Decided():
		return Never
	case deps&Varying == 0 || g.Cause == Assumed:
		return Possible
	case deps&OnUnknown == 0 && deps&OnData != 0 || g.Cause == Exit:
		return ByData
	}
	return Unsure
}
