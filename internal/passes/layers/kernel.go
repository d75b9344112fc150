package layers

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
)

// Kernel is one run of a kernel or of an asynchronous copy, or device code that no kernel in sight runs.
type Kernel struct {
	// Event begins it. Its Instr is nil for such code.
	*symex.Event
	Trace   *Trace
	Events  []*symex.Event
	Library front.Layers
	Side    layer.Side
	IsCopy  bool
	// Indices holds those of its own dimensions and of the loops that its teams share out.
	Indices []Index
	// HasTeams is set if teams run it, and HasThreads if the code shows that a team has several threads.
	HasTeams, HasThreads bool
}

// Index is the index of a parallel loop.
type Index struct {
	Term, Begin, End *symex.Term
	// In is the kernel or the nested loop that it counts.
	In *symex.Scope
}

// Count returns the number of iterations, if that is known.
func (i Index) Count() (int64, bool) { return SumOf(i.End).Minus(SumOf(i.Begin)).Int() }

// RoleOf returns the step of a library that an event stands for, or "".
func RoleOf(e *symex.Event) layer.Role {
	if e.Kind != symex.Call || e.Func != nil {
		return ""
	}
	return layer.Role(e.Instr.Name)
}

// KindOf returns the policy of a nested loop or a single, or "" for other scopes.
func KindOf(s *symex.Scope) layer.Role {
	if s.Instr == nil || s.Instr.Op != ir.Share && s.Instr.Op != ir.Single {
		return ""
	}
	return layer.Role(s.Instr.Name)
}

// SpansTeam reports whether a scope is a loop that is shared out among a team's threads, or is run by one of them.
func SpansTeam(s *symex.Scope) bool {
	kind := KindOf(s)
	return kind == layer.ThreadRange || kind == layer.TeamVectorRange || kind == layer.PerTeam
}

func (in *Info) newKernel(trace *Trace, begin *symex.Event) *Kernel {
	k := &Kernel{Event: begin, Trace: trace, Library: in.Unit.Layers & front.Kokkos, HasTeams: begin.Instr == nil}
	if begin.Instr != nil {
		k.IsCopy, k.Side = begin.Instr.Name == string(layer.Copy), layer.Side(begin.Instr.Name)
		if call, ok := begin.Node.(*front.Call); ok {
			k.Library = in.LibraryOf(in.UseOf(call))
		} else {
			k.Library = 0 // a directive
		}
	} else if isRangeBody(trace.Func) || trace.Func.Kind == front.LambdaBody && takesIndices(trace.Func) {
		k.HasTeams = false
		for _, param := range trace.Params {
			if param.Origin == symex.Parameter {
				k.Indices = append(k.Indices, Index{param, symex.Zero, param, k.Scope})
			}
		}
	}
	end := begin.Index + 1
	for end < len(trace.Events) && trace.Events[end].Scope.Within(begin.Scope) {
		end++
	}
	k.Events = trace.Events[begin.Index+1 : end]
	runs, isAlone := map[*front.Func]bool{}, false
	for _, e := range k.Events {
		for site := e.Site; site != nil && site != begin.Site && !runs[site.Func]; site = site.Parent {
			runs[site.Func] = true
		}
		switch role := RoleOf(e); {
		case role == layer.Index:
			k.Indices = append(k.Indices, Index{e.Args[0], e.Args[1], e.Args[2], e.Scope})
		case role == layer.Teams:
			k.HasTeams, isAlone = true, e.Args[0].Is(1)
		case role == layer.LeagueRank, e.Kind == symex.Begin && KindOf(e.Scope) != "" && !SpansTeam(e.Scope):
			k.HasTeams = true
		case role == layer.TeamRank, e.Kind == symex.Barrier, e.Kind == symex.Begin && SpansTeam(e.Scope):
			k.HasTeams, k.HasThreads = true, !isAlone
		}
	}
	if k.HasTeams {
		k.Indices = slices.DeleteFunc(k.Indices, func(i Index) bool { return i.In == k.Scope })
	}
	for fn := range runs {
		in.runBy[fn] = append(in.runBy[fn], k)
	}
	return k
}

// IsMurky reports whether a term rests on something that may differ between the threads in ways that are not known.
func (k *Kernel) IsMurky(t *symex.Term) bool {
	return t.Has(func(part *symex.Term) bool {
		switch part.Op {
		case symex.Unknown, symex.After:
			return true
		case symex.Input:
			return part.In.Within(k.Scope) || part.Origin == symex.Synced
		case symex.Address:
			return k.Owns(part) && part.Object.Storage != ir.Shared
		}
		return false
	})
}

// Owns reports whether an address lies in memory that is made inside the kernel.
func (k *Kernel) Owns(addr *symex.Term) bool {
	o := addr.Target()
	return o != nil && o.In.Within(k.Scope)
}

// IsUniform reports whether all threads of a team get the same value for a term.
func (k *Kernel) IsUniform(t *symex.Term) bool {
	return !k.IsMurky(t) && !t.Has(func(part *symex.Term) bool { return part.Op == symex.ThreadIdx || part.Op == symex.Ask })
}

// IsReachedByAll reports whether the conditions on the way to an event hold alike for the threads of a team.
func (k *Kernel) IsReachedByAll(e *symex.Event) bool {
	for g := range e.Guard.Since(k.Guard) {
		if g.Cause != symex.Assumed && (!k.IsUniform(g.Cond) || asksTeamSize(g.Cond)) {
			return false
		}
	}
	return true
}

// asksTeamSize reports whether a condition may choose code for a team of one.
func asksTeamSize(cond *symex.Term) bool {
	isSize := func(t *symex.Term) bool { return t.Op == symex.Input && t.Var != nil && t.Var.Name == "team_size" }
	return cond.Has(func(t *symex.Term) bool {
		return (t.Op == symex.Equal || t.Op == symex.Less) && (isSize(t.X.Bare()) && t.Y.Op == symex.Const || isSize(t.Y.Bare()) && t.X.Op == symex.Const)
	})
}

// Phase returns the outermost nested loop or single around an event, or nil if each thread of the team gets there.
func (k *Kernel) Phase(e *symex.Event) (outermost *symex.Scope) {
	for s := e.Scope; s != nil && s != k.Scope; s = s.Parent {
		if s.Instr != nil && s.Loop == nil {
			outermost = s
		}
	}
	return outermost
}

// Subscripts returns the subscripts of an address by the size of their steps, which tells a View's
// dimensions apart. Those that are 0 are left out. It returns nil for a field of an element, or the like.
func Subscripts(addr *symex.Term) map[*symex.Term]*symex.Term {
	all := map[*symex.Term]*symex.Term{}
	for ; addr != addr.Base; addr = addr.X {
		if addr.Op != symex.Element || all[addr.Z] != nil {
			return nil
		}
		all[addr.Z] = addr.Y
	}
	return all
}

// Dimension returns the dimension of a View that a key of Subscripts stands for.
func Dimension(step *symex.Term) (int, bool) {
	for dimension := range layer.MostRanks + 1 {
		if step.Var != nil && step.Var.Name == layer.Stride(dimension) {
			return dimension, true
		}
	}
	return 0, false
}

// Mentions reports whether a term is made from another.
func Mentions(t, part *symex.Term) bool { return t.Has(func(t *symex.Term) bool { return t == part }) }

// Sum is a sum of terms, each with its factor. The constant has the key nil.
type Sum map[*symex.Term]int64

// SumOf multiplies out a term, which may be nil for 0.
func SumOf(t *symex.Term) Sum {
	s, steps := Sum{}, 0
	var add func(t *symex.Term, factor int64)
	add = func(t *symex.Term, factor int64) {
		const mostSteps = 200
		steps++
		switch t = t.Bare(); {
		case t.Op == symex.Const:
			s[nil] += factor * t.N
		case steps > mostSteps:
			s[t] += factor
		case t.Op == symex.Add || t.Op == symex.Sub:
			add(t.X, factor)
			add(t.Y, map[symex.Op]int64{symex.Add: factor, symex.Sub: -factor}[t.Op])
		case t.Op == symex.Mul && t.Y.Op == symex.Const:
			add(t.X, factor*t.Y.N)
		case t.Op == symex.Mul && t.X.Op == symex.Const:
			add(t.Y, factor*t.X.N)
		default:
			s[t] += factor
		}
	}
	if t != nil {
		add(t, 1)
	}
	return s.Minus(nil)
}

// Minus returns the difference of two sums.
func (s Sum) Minus(other Sum) Sum { return s.Plus(other, -1) }

// Plus returns s with a multiple of another sum added.
func (s Sum) Plus(other Sum, times int64) Sum {
	result := Sum{}
	maps.Copy(result, s)
	for t, factor := range other {
		result[t] += times * factor
	}
	maps.DeleteFunc(result, func(_ *symex.Term, factor int64) bool { return factor == 0 })
	return result
}

// Int returns the value of a sum that is constant.
func (s Sum) Int() (int64, bool) { return s[nil], len(s) == 0 || len(s) == 1 && s[nil] != 0 }

// Without returns s less its part in one term.
func (s Sum) Without(t *symex.Term) Sum { return s.Minus(Sum{t: s[t]}) }

// Array returns the View or pointer that an access is written with, or else the access itself.
func Array(e *symex.Event) front.Node {
	for n := e.Node; ; {
		switch x := n.(type) {
		case *front.Call:
			if len(x.Args) == 0 && x.Func != nil && x.Func.Name != "operator()" {
				if member, ok := x.Fun.(*front.Member); ok {
					return member.X
				}
			}
			return x.Fun
		case *front.Index:
			n = x.X
		case *front.Paren:
			n = x.X
		case *front.Unary:
			if x.Op != "&" {
				return n
			}
			n = x.X
		default:
			return n
		}
	}
}

// IsUpdate reports whether a write depends on what was there before.
func IsUpdate(e *symex.Event) bool {
	return e.Kind == symex.Write && e.Instr.Op == ir.Store && (e.Update || e.Value != nil && e.Value.Uses(e.Addr))
}

// IsPlain reports whether an event is a load or store of the program's own, and not atomic.
func IsPlain(e *symex.Event) bool {
	return e.IsAccess() && e.Instr.Op != ir.Touch && !e.Instr.Has(ir.Atomic|ir.Doubtful) && !e.Volatile && e.Addr.Base != nil && e.Node != nil
}

// IsUsedByAll reports whether what a read gives decides anything that threads do outside a single.
func (k *Kernel) IsUsedByAll(read *symex.Event) bool {
	uses := func(t *symex.Term) bool { return read.Result != nil && Mentions(t, read.Result) }
	return slices.ContainsFunc(k.Events[read.Index-k.Index:], func(e *symex.Event) bool {
		phase := k.Phase(e)
		switch {
		case phase != nil && KindOf(phase) == layer.PerTeam:
			return false
		case RoleOf(e) == layer.Index:
			return slices.ContainsFunc(e.Args, uses)
		case e.Kind == symex.Read:
			return phase != nil && e.Addr != read.Addr && uses(e.Result) // from a local variable
		case e.Kind != symex.Write || e.Addr.Base == nil || k.Owns(e.Addr) && e.Addr.Target().Storage != ir.Shared:
			return false
		}
		return uses(e.Value) || uses(e.Addr) || e.Guard != nil && uses(e.Guard.Cond)
	})
}
