package threads

import (
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/ranges"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
)

// Edge is the last block of a launch, for one guess at the host's inputs. The
// kernel's parameters and the grid are computed from the same guess, so the
// block sticks out over the end of the data if, and only if, it can in a real run.
type Edge struct {
	symex.Scenario
	Last [3]int64
	Host Numbers
}

// Edge returns the last block of the setup's launch, or nil if the block or the
// grid is not known, or if the host has made sure that a size divides evenly.
func (s *Setup) Edge() *Edge {
	if !s.Known {
		return nil
	}
	launch := s.Launch
	edge := &Edge{Host: launch.Numbers()}
	m := edge.Host.Machine
	for g := range launch.Guard.All() {
		if m.Passes(g) > symex.Likely && g.Cond.Has(isRemainder) {
			return nil
		}
	}
	edge.Block, edge.Grid, edge.Inputs = s.Block, edge.Host.Grid, map[*symex.Term]symex.Value{}
	for axis, size := range edge.Grid {
		if !size.Decided() || size.N < 1 {
			return nil
		}
		edge.Last[axis] = size.N - 1
	}
	for i, param := range launch.Kernel.Trace().Params {
		if i >= len(launch.Args) || param.Pointer && !launch.Args[i].Is(0) {
			continue
		}
		if edge.Inputs[param] = edge.Host.Eval(launch.Args[i]); !edge.Inputs[param].Decided() {
			edge.Inputs[param] = symex.Value{Quality: symex.Lost}
		}
	}
	return edge
}

func isRemainder(t *symex.Term) bool { return t.Op == symex.Rem || t.Op == symex.BitAnd }

// Quotient finds the division in a number of blocks that is rounded up, as in
// (n + b - 1) / b and n / b + 1. It returns nil for any other number.
func Quotient(blocks *symex.Term) *symex.Term {
	switch t := blocks.Bare(); t.Op {
	case symex.Div, symex.Shr:
		if sum := t.X.Bare(); sum.Op == symex.Add || sum.Op == symex.Sub && sum.X.Bare().Op == symex.Add {
			return t
		}
	case symex.Add:
		for _, part := range [...]*symex.Term{t.X.Bare(), t.Y.Bare()} {
			if part.Op == symex.Div || part.Op == symex.Shr {
				return part
			}
		}
	case symex.Select:
		if up := Quotient(t.Y); up != nil && t.X.Has(isRemainder) {
			return up
		} else if t.X.Has(isRemainder) {
			return Quotient(t.Z)
		}
	}
	return nil
}

// RoundedUp returns the n of a grid that has (n + b - 1) / b blocks along an axis, for a constant b, or nil.
func (l *Launch) RoundedUp(axis int) *symex.Term {
	quotient := l.Config.Grid[axis].Bare()
	if quotient.Op != symex.Div || quotient.Y.Op != symex.Const {
		return nil
	}
	count, added := quotient.X.Bare(), int64(0)
	for ; (count.Op == symex.Add || count.Op == symex.Sub) && count.Y.Op == symex.Const; count = count.X.Bare() {
		if count.Op == symex.Add {
			added += count.Y.N
		} else {
			added -= count.Y.N
		}
	}
	if added != quotient.Y.N-1 {
		return nil
	}
	return count
}

// HasSpareThreads reports whether the grid has one thread for each of a count along x, and more unless that divides evenly.
func (l *Launch) HasSpareThreads() bool {
	count := l.RoundedUp(0)
	if count == nil || count.Op == symex.Const {
		return false
	}
	width := l.Config.Grid[0].Bare().Y
	if !l.Config.Block[0].Bare().Is(width.N) || l.Divides(width.N, count) {
		return false
	}
	host := l.Numbers()
	if all := host.Eval(count); all.Decided() {
		return all.Quality == symex.Guessed && all.N%width.N != 0
	}
	return count.Op == symex.Mul && count.Y.Op != symex.Const // a product of two sizes
}

// Divides reports whether the host may have made sure that a count is a multiple of n.
func (l *Launch) Divides(n int64, count *symex.Term) bool {
	leaves := ranges.Leaves(count)
	known := int64(1) // the product of the divisors that are tested
	for g := range l.Guard.All() {
		g.Cond.Walk(func(t *symex.Term) bool {
			switch {
			case !isRemainder(t) || !t.X.Has(func(part *symex.Term) bool { return slices.Contains(leaves, part) }):
			case t.Op == symex.Rem && t.Y.Op == symex.Const && t.Y.N > 0 && known < n:
				known *= min(t.Y.N, n)
			default:
				known = n
			}
			return true
		})
	}
	return known >= n
}
