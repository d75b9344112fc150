package cudabounds

import (
	"cmp"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
)

// itemsOf returns the n from which a grid's blocks along an axis are rounded up, or nil. People write:
//
//	(n + b - 1) / b      (n - 1) / b + 1      n / b + (n % b > 0)      n % b ? n / b + 1 : n / b
func itemsOf(launch *threads.Launch, axis int) *symex.Term {
	if count := launch.RoundedUp(axis); count != nil {
		return count
	}
	switch blocks := launch.Config.Grid[axis].Bare(); blocks.Op {
	case symex.Div:
		return without(lessOne(blocks.X), blocks.Y.Bare())
	case symex.Add:
		if quotient := blocks.X.Bare(); quotient.Op == symex.Div && blocks.Y.Is(1) {
			return lessOne(quotient.X)
		}
		return dividend(blocks.X, blocks.Y)
	case symex.Select:
		return cmp.Or(dividend(blocks.Y, blocks.X), dividend(blocks.Z, blocks.X))
	}
	return nil
}

// lessOne returns the x of x - 1, or nil.
func lessOne(t *symex.Term) *symex.Term {
	if t = t.Bare(); t.Op == symex.Sub && t.Y.Is(1) || t.Op == symex.Add && t.Y.Is(-1) {
		return t.X.Bare()
	}
	return nil
}

// without returns the x of x + part, or nil. The sum may be nil.
func without(sum, part *symex.Term) *symex.Term {
	switch {
	case sum == nil || sum.Op != symex.Add:
	case sum.Y.Bare() == part:
		return sum.X.Bare()
	case sum.X.Bare() == part:
		return sum.Y.Bare()
	}
	return nil
}

// dividend returns the n of a quotient n / b, if the test asks about n % b.
func dividend(quotient, test *symex.Term) *symex.Term {
	quotient = quotient.Bare()
	isRest := func(t *symex.Term) bool { return t.Op == symex.Rem && t.X == quotient.X && t.Y == quotient.Y }
	if quotient.Op == symex.Div && test.Has(isRest) {
		return quotient.X.Bare()
	}
	return nil
}
