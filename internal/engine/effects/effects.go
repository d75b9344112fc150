// Package effects summarises what a function may do to the memory of its
// callers: through its parameters, through this, and to static variables. It
// looks at the IR once, with no regard to the order of the instructions.
package effects

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Use is what may happen to the memory that a pointer leads to.
type Use uint8

const (
	Reads Use = 1 << iota
	Writes
	Escapes // the pointer is kept, or goes to code out of sight, so that anything may happen
	// The same for all that is reached through further pointers in that memory.
	ReadsBeyond
	WritesBeyond
	EscapesBeyond

	Direct = Reads | Writes | Escapes
)

// Beyond returns the use of the memory that the pointers in the used memory lead to.
func (u Use) Beyond() Use {
	if u&Escapes != 0 {
		return Direct | Direct<<3
	}
	return u>>3 | u&^Direct
}

// Summary is what a function may do, with all that it calls.
type Summary struct {
	Params  []Use
	This    Use
	Globals []Global // in order of first use
	// Unknown is set if it has no body here, is recursive, or calls such a
	// function outside the library. It may then use any global.
	Unknown bool
	// UsesGPU is set if it may launch, copy, free or wait, or use shared memory.
	UsesGPU bool
	// StartsThreads is set if it has a parallel region, and Synchronises if it has a lock, or a construct for its caller's team.
	StartsThreads, Synchronises bool
	// Stops is set if it never returns, and ends the program.
	Stops bool
	// Size counts its instructions, and those of each call, up to a billion.
	Size int
}

// Global is the use of a variable with static storage.
type Global struct {
	Addr *ir.Instr
	Use  Use
}

// Anything is the summary of code out of sight.
var Anything = &Summary{This: Direct, Unknown: true}

// Param returns the use of argument i.
func (s *Summary) Param(i int) Use {
	if i < len(s.Params) {
		return s.Params[i]
	}
	return Direct
}

// Table holds the summaries of a program, made as they are asked for.
type Table struct {
	ir.Program
	summaries map[*front.Func]*Summary
}

// NewTable returns the table of a program.
func NewTable(program ir.Program) *Table { return &Table{program, map[*front.Func]*Summary{}} }

// Effects returns the summary of fn.
func (t *Table) Effects(fn *front.Func) *Summary {
	if s := t.summaries[fn]; s != nil {
		return s
	}
	if !t.HasBody(fn) {
		if fn.Trivial || fn.Implicit || fn.Defaulted {
			return &Summary{This: Reads | Writes, Params: []Use{Reads}}
		}
		if fn.Has(front.Pure) && !fn.Has(front.ImplicitInterface) {
			return byIntents(fn)
		}
		return Anything
	}
	t.summaries[fn] = Anything // while a recursive function is looked into
	f := t.Lowered(fn)
	t.summaries[fn] = t.summarise(f, f.Body).Summary
	return t.summaries[fn]
}

// byIntents returns the summary of a pure Fortran procedure, which changes only the arguments that say so.
func byIntents(fn *front.Func) *Summary {
	s := &Summary{Params: make([]Use, len(fn.Params))}
	for i, param := range fn.Params {
		// What it reads is left open, since it may do that on a device.
		if s.Params[i] = Reads | ReadsBeyond; param.Has(front.IntentOut | front.IsPointer) {
			s.Params[i] |= Writes | WritesBeyond
		}
	}
	return s
}

// Variables returns what the code in a span of a function does to each of its variables, and to the fields of this.
func (t *Table) Variables(f *ir.Func, part front.Span) map[*front.Var]Use {
	s := &scan{Table: t, Summary: &Summary{Params: make([]Use, len(f.Source.Params)+len(f.Hosted))}, variables: map[*front.Var]Use{}, part: part}
	s.run(f, f.Body)
	for _, global := range s.Globals {
		s.variables[global.Addr.Var] |= global.Use
	}
	return s.variables
}

func (t *Table) summarise(f *ir.Func, body []*ir.Instr) *scan {
	s := &scan{Table: t, Summary: &Summary{Params: make([]Use, len(f.Source.Params)+len(f.Hosted))}}
	s.run(f, body)
	s.Stops = t.stops(body)
	return s
}

// stops reports whether a body has no way to its caller.
func (t *Table) stops(body []*ir.Instr) bool {
	end := slices.IndexFunc(body, func(in *ir.Instr) bool {
		_, throws := in.Node.(*front.Throw)
		return in.Op == ir.Stop && !throws || in.Op == ir.Call && in.Func != nil && !in.Has(ir.Doubtful) && t.Effects(in.Func).Stops
	})
	returns := end < 0
	ir.Walk(body[:max(end, 0)], func(in *ir.Instr) bool {
		returns = returns || in.Op == ir.Return
		return !returns
	})
	return !returns
}

// source is memory that a value may point into: what root is or points to, or what lies beyond that.
type source struct {
	root   *ir.Instr // a Param, This, Global or Slot; with variables, also a FieldAddr of This
	beyond bool
}

// mostSources bounds what one value is known to point into. Any more escape.
const mostSources = 8

type scan struct {
	*Table
	*Summary
	// points says where the value of each instruction may come from; holds says so for the values stored in each Slot.
	points, holds [][]source
	grown         bool
	variables     map[*front.Var]Use // if they are wanted
	part          front.Span         // whose uses of them count
	outside       bool               // the instruction at hand is not in that
}

func (s *scan) run(f *ir.Func, body []*ir.Instr) {
	s.points, s.holds = make([][]source, f.Results), make([][]source, f.Results)
	// A loop may carry a pointer back to an earlier use.
	for round := 0; round == 0 || s.grown && round < 3; round++ {
		s.grown, s.Size = false, 0
		s.list(body)
	}
}

func (s *scan) list(list []*ir.Instr) {
	s.Size += len(list)
	for _, in := range list {
		synchronised := s.Synchronises
		if s.list(in.Body); in.Op == ir.Parallel {
			s.StartsThreads, s.Synchronises = true, synchronised
		}
		s.list(in.Else)
		s.instr(in)
	}
}

func (s *scan) sources(value *ir.Instr) []source {
	switch {
	case value == nil:
		return nil
	case value.Op == ir.Param && value.Type.IsArithmetic(), value.Op == ir.Global && value.Var == nil:
		return nil
	case value.Op == ir.Param || value.Op == ir.This || value.Op == ir.Global || value.Op == ir.Slot:
		return []source{{root: value}}
	case value.Op.IsConstant():
		return nil
	}
	return s.points[value.ID]
}

func (s *scan) union(into []source, more ...source) []source {
	for _, one := range more {
		if slices.ContainsFunc(into, func(other source) bool {
			return other == one || other.beyond == one.beyond && ir.Same(other.root, one.root)
		}) {
			continue
		} else if len(into) >= mostSources {
			s.use([]source{one}, Direct)
			continue
		}
		into = append(slices.Clip(into), one)
	}
	return into
}

// inside returns the sources of the pointers in the memory of others.
func (s *scan) inside(outer []source) (inner []source) {
	for _, one := range outer {
		if one.root.Op == ir.Slot && !one.beyond && s.variables == nil {
			inner = s.union(inner, s.holds[one.root.ID]...)
		} else {
			inner = s.union(inner, source{one.root, true})
		}
	}
	return inner
}

func (s *scan) use(sources []source, use Use) {
	if s.outside {
		return
	}
	for _, one := range sources {
		here := use
		if one.beyond {
			here = use<<3 | use&^Direct
		}
		switch root := one.root; {
		case root.Op == ir.Param && root.Type.Kind == front.Record && !ir.IsAddress(root.Type):
			s.Params[root.N] |= here<<3 | here&^Direct // it is a record that holds the pointer
		case root.Op == ir.Param && s.variables != nil:
			s.variables[root.Var] |= here
		case root.Op == ir.Param:
			s.Params[root.N] |= here
		case root.Op == ir.This:
			s.This |= here
		case root.Op == ir.Global:
			s.useGlobal(root, here)
		case s.variables != nil:
			s.variables[root.Var] |= here
		case use&^Direct != 0 || use&Escapes != 0:
			held := s.holds[root.ID]
			s.holds[root.ID] = nil // a variable may hold its own address
			s.use(held, use.Beyond())
			s.holds[root.ID] = held
		}
	}
}

func (s *scan) useGlobal(addr *ir.Instr, use Use) {
	if s.outside {
		return
	}
	i := slices.IndexFunc(s.Globals, func(g Global) bool { return g.Addr.Var == addr.Var })
	if i < 0 {
		i, s.Globals = len(s.Globals), append(s.Globals, Global{Addr: addr})
	}
	s.Globals[i].Use |= use
	s.UsesGPU = s.UsesGPU || addr.Var.Memory == front.SharedMemory
}

func (s *scan) instr(in *ir.Instr) {
	x := s.sources(in.X)
	s.outside = s.variables != nil && !s.part.Contains(placeOf(in))
	s.Synchronises = s.Synchronises || synchronises(in)
	switch in.Op {
	case ir.FieldAddr:
		if s.points[in.ID] = x; s.variables != nil && in.X.Op == ir.This {
			s.points[in.ID] = []source{{root: in}}
		}
	case ir.IndexAddr, ir.Extract, ir.OnDevice:
		if in.Op != ir.Extract || !in.Type.IsArithmetic() {
			s.points[in.ID] = x
		}
	case ir.Insert:
		s.points[in.ID] = s.union(x, s.sources(in.Y)...)
	case ir.If:
		s.points[in.ID] = s.union(s.sources(in.Y), s.sources(in.Z)...)
	case ir.Load:
		if s.variables == nil || !in.Has(ir.Quiet) {
			s.use(x, Reads)
		}
		if !in.Type.IsArithmetic() {
			s.points[in.ID] = s.inside(x)
		}
	case ir.Store:
		s.store(in, x)
	case ir.Touch:
		if in.Has(ir.Writes) {
			s.use(x, Writes)
		} else {
			s.use(x, Reads)
		}
		s.UsesGPU = s.UsesGPU || in.Has(ir.Atomic) && !in.Has(ir.Presumed)
	case ir.Havoc:
		s.use(x, Reads|Writes)
	case ir.Lock, ir.Unlock, ir.MakeLock, ir.EndLock:
		if s.variables != nil {
			s.use(x, Reads|Writes)
		}
	case ir.Return:
		s.use(x, Escapes)
	case ir.Call:
		s.call(in, x)
	case ir.Library, ir.Launch, ir.Shuffle, ir.Hidden, ir.Barrier:
		s.UsesGPU = s.UsesGPU || usesGPU(in)
	case ir.Map, ir.Unmap, ir.Transfer, ir.Wait, ir.Forget, ir.Opaque:
		s.Unknown = true
		if s.variables == nil {
			in.Operands(func(operand *ir.Instr) { s.use(s.sources(operand), Direct) })
		}
	}
}

// placeOf returns where an instruction is written. That of an initialisation is its variable's.
func placeOf(in *ir.Instr) front.Pos {
	switch {
	case in.Node != nil:
		return in.Node.Pos()
	case in.Op == ir.Store && in.X.Op == ir.Slot && in.X.Var != nil && in.X.Directive == nil:
		return in.X.Var.Pos
	}
	return front.NoPos
}

func (s *scan) store(in *ir.Instr, to []source) {
	s.use(to, Writes)
	value := s.sources(in.Y)
	if len(to) != 1 || to[0].root.Op != ir.Slot || to[0].beyond {
		s.use(value, Escapes)
		return
	}
	held := &s.holds[to[0].root.ID]
	before := len(*held)
	*held = s.union(*held, value...)
	s.grown = s.grown || before > 0 && len(*held) > before
}

func (s *scan) call(in *ir.Instr, this []source) {
	callee := Anything
	if in.Func != nil && !in.Has(ir.Doubtful) {
		callee = s.Effects(in.Func)
	}
	s.Unknown, s.UsesGPU = s.Unknown || callee.Unknown, s.UsesGPU || callee.UsesGPU
	s.StartsThreads, s.Synchronises = s.StartsThreads || callee.StartsThreads, s.Synchronises || callee.Synchronises
	s.Size = min(s.Size+callee.Size, 1e9)
	// What a callee returns has escaped already, so its result needs no sources.
	s.use(this, callee.This)
	s.use(s.sources(in.Z), Escapes)
	for i, arg := range in.Args {
		use := callee.Param(i)
		if callee == Anything && in.ReadOnly.Has(i) {
			use = Reads | ReadsBeyond
		}
		if in.Func != nil && i < len(in.Func.Params) && ir.PassedAs(in.Func.Params[i]).Kind == front.Record && !ir.IsAddress(in.Func.Params[i].Type) {
			use = use.Beyond()
		}
		s.use(s.sources(arg), use)
	}
	for _, global := range callee.Globals {
		s.useGlobal(global.Addr, global.Use)
	}
}

// synchronises reports whether an instruction is one of OpenMP's that concern the other threads of a team.
func synchronises(in *ir.Instr) bool {
	switch in.Op {
	case ir.Lock, ir.Unlock:
		return !in.Has(ir.Anywhere | ir.Doubtful)
	case ir.Share:
		return ir.Level(in.N)&ir.Team != 0
	}
	return in.Op == ir.Single || in.Op == ir.Barrier && in.X == nil
}

func usesGPU(in *ir.Instr) bool {
	switch in.Op {
	case ir.Barrier:
		return in.X != nil
	case ir.Library:
		return ir.HasWord(in.Func, "runtime") || in.Func != nil && !in.Has(ir.Shrinks|ir.Quiet)
	}
	return true
}
