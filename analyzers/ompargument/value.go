package ompargument

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func checkValues(u *unit.Reading) {
	for d := range clauses.Directives(u, front.OpenMP) {
		clauses.Values(u, d)
		bare := d.Clause("ompx_bare") != nil
		for c := range clauses.Taken(d) {
			if !c.Malformed {
				clause(u, c, bare)
			}
		}
		simdLength(u, d.Clause("simdlen"), d.Clause("safelen"))
	}
}

func clause(u *unit.Reading, c *front.Clause, bare bool) {
	switch c.Name {
	case "if", "final":
		if e, ok := c.Args[0].(*front.Binary); ok && e.Op.Assigns() {
			dialect.Reportf(u, dialect.Clang, e.OpPos, "Clang takes an assignment in '%s' only in parentheses of its own", c.Name)
		}
	case "device":
		device(u, c)
	case "num_teams", "thread_limit":
		league(u, c, bare)
	case "permutation":
		permutation(u, c)
	case "counts":
		counts(u, c)
	case "looprange":
		if len(c.Args) != 2 {
			u.Errorf(c.First, "'looprange' takes two values, the first loop and the number of loops, but has %d", len(c.Args))
		}
	case "align":
		powerOfTwo(u, c.Args[0])
	case "allocate":
		if align := c.Modifier("align"); align != nil {
			powerOfTwo(u, align.Args[0])
		}
	case "hint":
		hint(u, c.Args[0])
	case "init":
		preferences(u, c.Modifier("prefer_type"))
	case "append_args":
		for _, interop := range c.Modifiers {
			for _, m := range interop.Parts {
				preferences(u, m)
			}
		}
	}
}

func device(u *unit.Reading, c *front.Clause) {
	number, known := items.Int(u.Unit, c.Args[0])
	switch {
	case !known || c.Args[0].Type().IsUnsigned() && number < 0:
	case c.Modifier("ancestor") != nil && number != 1:
		dialect.Reportf(u, dialect.Spec|dialect.GCC|dialect.If(number < 0, dialect.Clang), c.Args[0].Pos(),
			"the only ancestor that 'device' can name is 1, not %d", number)
	case number < 0:
		// From 5.2 on, omp_initial_device is -1 and omp_invalid_device is some lower number.
		_, named := front.Unparen(c.Args[0]).(*front.Ident)
		valid := !clauses.Before(u, 52) && (number == -1 || named)
		dialect.Reportf(u, dialect.Clang|dialect.If(!valid, dialect.Spec), c.Args[0].Pos(),
			"the argument of 'device' must not be negative, but is %d", number)
	}
}

func league(u *unit.Reading, c *front.Clause, bare bool) {
	switch {
	case len(c.Args) > 1 && !bare:
		u.Errorf(c.Args[1].Pos(), "'%s' takes one value, but has %d", c.Name, len(c.Args))
	case len(c.Args) > 3:
		u.Errorf(c.Args[3].Pos(), "'%s' takes at most three values with 'ompx_bare', but has %d", c.Name, len(c.Args))
	}
	if lower := c.Modifier("lower"); lower != nil {
		low, lowKnown := items.Int(u.Unit, lower.Args[0])
		high, highKnown := items.Int(u.Unit, c.Args[0])
		if lowKnown && highKnown && low > high && high > 0 {
			u.Warnf(lower.First, "the lower bound of 'num_teams', %d, is above the upper bound, %d", low, high)
		}
	}
}

func simdLength(u *unit.Reading, simdlen, safelen *front.Clause) {
	if simdlen == nil || safelen == nil || simdlen.Malformed || safelen.Malformed {
		return
	}
	length, lengthKnown := items.Int(u.Unit, simdlen.Args[0])
	safe, safeKnown := items.Int(u.Unit, safelen.Args[0])
	if lengthKnown && safeKnown && length > safe && safe > 0 {
		clauses.Conflict(u, dialect.All, simdlen, safelen, "'simdlen' asks for %d lanes, but 'safelen' allows only %d", length, safe)
	}
}

func permutation(u *unit.Reading, c *front.Clause) {
	if len(c.Args) < 2 {
		dialect.Reportf(u, dialect.Spec|dialect.GCC, c.First, "'permutation' needs at least two loops")
	}
	seen := map[int64]front.Pos{}
	for _, arg := range c.Args {
		n, known := items.Int(u.Unit, arg)
		switch first, repeated := seen[n]; {
		case !known || n <= 0:
		case n > int64(len(c.Args)):
			u.Errorf(arg.Pos(), "'permutation' names loop %d, but orders only %d", n, len(c.Args))
		case repeated:
			u.Errorf(arg.Pos(), "'permutation' names loop %d twice", n).Notef(first, "it is first named here")
		default:
			seen[n] = arg.Pos()
		}
	}
}

func counts(u *unit.Reading, c *front.Clause) {
	fills := 0
	for _, arg := range c.Args {
		if fill, ok := arg.(*front.Opaque); ok && fill.Operands == nil {
			fills++
		}
	}
	if fills != 1 {
		u.Errorf(c.First, "'counts' needs 'omp_fill' exactly once, but has it %d times", fills)
	}
}

func powerOfTwo(u *unit.Reading, e front.Expr) {
	if n, known := items.Int(u.Unit, e); known && n > 0 && n&(n-1) != 0 {
		dialect.Reportf(u, dialect.Spec|dialect.GCC, e.Pos(), "an alignment must be a power of two, but is %d", n)
	}
}

// hint knows the values that the specification gives to omp_sync_hint_t.
func hint(u *unit.Reading, e front.Expr) {
	const contention, speculation = 0x1 | 0x2, 0x4 | 0x8
	switch n, known := items.Int(u.Unit, e); {
	case !known || n < 0:
	case n&contention == contention:
		u.Warnf(e.Pos(), "the hint says both contended and uncontended")
	case n&speculation == speculation:
		u.Warnf(e.Pos(), "the hint says both speculative and nonspeculative")
	}
}

func preferences(u *unit.Reading, preferType *front.Modifier) {
	if preferType == nil {
		return
	}
	for _, arg := range preferType.Args {
		if literal, ok := front.Unparen(arg).(*front.Literal); !ok || literal.Kind != front.StringLiteral {
			clauses.Demand(u, arg, grammar.NeedInteger|grammar.NeedConstant, "a preference that is no string literal")
		}
	}
}
