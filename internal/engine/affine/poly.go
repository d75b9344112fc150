// Package affine describes subscripts and conditions as polynomials over
// symbols, and decides whether two of them can meet.
//
// A subscript such as i*n + j is affine in its counters i and j, with
// coefficients that are polynomials in parameters such as n. Depends is the
// dependence test; solve.go has the integer solver under it.
package affine

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/slab"
)

// Kind says what is known of a symbol's value.
type Kind uint8

const (
	// Param is an unknown value that is the same for all: a size or an offset.
	Param Kind = iota
	// Counter takes every value that its constraints allow: a loop counter or a thread's number.
	Counter
	// Opaque is an unknown value that may differ each time, such as idx[i].
	Opaque
	// Derived is X Op Y, where no polynomial can say that.
	Derived
)

// Symbol is an integer unknown. Symbols are compared by identity.
type Symbol struct {
	Kind        Kind
	Name        string
	*Derivation     // empty unless it is Derived
	Tag         any // belongs to the maker
	id          int

	// These hold the polynomial that is just the symbol.
	term   [1]Term
	factor [1]*Symbol
}

// Derivation says how a symbol follows from others.
type Derivation struct {
	Op   front.Op // / % & | ^ << >> min max, or ? for "X if If, else Y"
	X, Y Poly
	If   Cond

	size int // counts the symbols inside
}

var underived Derivation

// Space makes symbols. Polynomials of different spaces do not mix. The zero Space is ready.
type Space struct {
	count   int
	derived map[string]*Symbol
	pool    slab.Reused[Symbol]
}

// Reset makes the space as new. Its symbols may no longer be used.
func (s *Space) Reset() {
	s.count, s.derived = 0, nil
	s.pool.Reset()
}

// New returns a new symbol.
func (s *Space) New(kind Kind, name string) *Symbol {
	s.count++
	symbol := s.pool.New()
	symbol.Kind, symbol.Name, symbol.Derivation, symbol.id = kind, name, &underived, s.count
	symbol.factor[0], symbol.term[0] = symbol, Term{1, symbol.factor[:]}
	return symbol
}

// Poly returns the polynomial that is just s.
func (s *Symbol) Poly() Poly { return s.term[:] }

// Term is a coefficient times a product of symbols.
type Term struct {
	Coef    int64
	Factors []*Symbol
}

// Poly is a sum of terms in a canonical order. It never changes; nil is zero.
type Poly []Term

// Const returns a constant polynomial.
func Const(n int64) Poly {
	switch n {
	case 0:
		return nil
	case 1:
		return one
	case -1:
		return minusOne
	}
	return Poly{{Coef: n}}
}

var one, minusOne = Poly{{Coef: 1}}, Poly{{Coef: -1}}

func compareFactors(a, b []*Symbol) int {
	return slices.CompareFunc(a, b, func(x, y *Symbol) int { return cmp.Compare(x.id, y.id) })
}

// Add returns p + q.
func (p Poly) Add(q Poly) Poly {
	if len(p) == 0 {
		return q
	}
	return p.addTimes(1, q)
}

// addTimes returns p + n*q.
func (p Poly) addTimes(n int64, q Poly) Poly {
	if len(q) == 0 {
		return p
	}
	sum := make(Poly, 0, len(p)+len(q))
	for _, t := range q {
		t.Coef *= n
		for ; len(p) > 0; p = p[1:] {
			if order := compareFactors(p[0].Factors, t.Factors); order > 0 {
				break
			} else if order == 0 {
				t.Coef += p[0].Coef
			} else {
				sum = append(sum, p[0])
			}
		}
		if t.Coef != 0 {
			sum = append(sum, t)
		}
	}
	return append(sum, p...)
}

// Plus returns p + n.
func (p Poly) Plus(n int64) Poly { return p.Add(Const(n)) }

// Sub returns p - q.
func (p Poly) Sub(q Poly) Poly { return p.addTimes(-1, q) }

// Scale returns p * n.
func (p Poly) Scale(n int64) Poly {
	if n == 1 {
		return p
	}
	scaled := make(Poly, 0, len(p))
	for _, t := range p {
		if t.Coef*n != 0 {
			scaled = append(scaled, Term{t.Coef * n, t.Factors})
		}
	}
	return scaled
}

// Mul returns p * q.
func (p Poly) Mul(q Poly) Poly {
	if n, constant := p.Constant(); constant {
		return q.Scale(n)
	} else if n, constant := q.Constant(); constant {
		return p.Scale(n)
	}
	var product Poly
	for _, a := range p {
		for _, b := range q {
			factors := slices.Concat(a.Factors, b.Factors)
			slices.SortFunc(factors, func(x, y *Symbol) int { return cmp.Compare(x.id, y.id) })
			product = product.addTimes(b.Coef, Poly{{a.Coef, factors}})
		}
	}
	return product
}

// Constant returns the value of p if it has no symbols.
func (p Poly) Constant() (int64, bool) {
	return p.Offset(), len(p) == 0 || len(p[len(p)-1].Factors) == 0
}

// Offset returns the constant term of p.
func (p Poly) Offset() int64 {
	if len(p) > 0 && len(p[0].Factors) == 0 {
		return p[0].Coef
	}
	return 0
}

// Symbol returns the symbol that p is, or nil.
func (p Poly) Symbol() *Symbol {
	if len(p) == 1 && p[0].Coef == 1 && len(p[0].Factors) == 1 {
		return p[0].Factors[0]
	}
	return nil
}

// Equal reports whether p and q are the same polynomial.
func (p Poly) Equal(q Poly) bool {
	return slices.EqualFunc(p, q, func(a, b Term) bool { return a.Coef == b.Coef && slices.Equal(a.Factors, b.Factors) })
}

// Any reports whether a symbol of p satisfies test. It looks inside derived symbols too.
func (p Poly) Any(test func(*Symbol) bool) bool {
	for _, t := range p {
		for _, s := range t.Factors {
			if test(s) || s.Kind == Derived && (s.X.Any(test) || s.Y.Any(test) || s.If.Any(test)) {
				return true
			}
		}
	}
	return false
}

// Has reports whether p has a symbol of the kind.
func (p Poly) Has(kind Kind) bool { return p.Any(func(s *Symbol) bool { return s.Kind == kind }) }

// Mentions reports whether p depends on s.
func (p Poly) Mentions(s *Symbol) bool { return p.Any(func(t *Symbol) bool { return t == s }) }

// Linear writes p as coef*s + rest, if s occurs in no other way.
func (p Poly) Linear(s *Symbol) (coef, rest Poly, ok bool) {
	for _, t := range p {
		if i := slices.Index(t.Factors, s); i >= 0 {
			coef = coef.Add(Poly{{t.Coef, slices.Concat(t.Factors[:i], t.Factors[i+1:])}})
		} else {
			rest = append(rest, t)
		}
	}
	return coef, rest, !coef.Mentions(s) && !rest.Mentions(s)
}

// AppendKey appends a text that is the same exactly for equal polynomials of a space.
func (p Poly) AppendKey(key []byte) []byte {
	key = binary.AppendUvarint(key, uint64(len(p)))
	for _, t := range p {
		key = binary.AppendVarint(key, t.Coef)
		for _, s := range t.Factors {
			key = binary.AppendUvarint(key, uint64(s.id))
		}
		key = append(key, 0)
	}
	return key
}

// String spells p for a message, with the constant last.
func (p Poly) String() string {
	if len(p) == 0 {
		return "0"
	}
	if len(p[0].Factors) == 0 {
		p = append(slices.Clone(p[1:]), p[0])
	}
	var text strings.Builder
	for i, t := range p {
		switch {
		case i > 0 && t.Coef < 0:
			text.WriteString(" - ")
		case i > 0:
			text.WriteString(" + ")
		case t.Coef < 0:
			text.WriteString("-")
		}
		var parts []string
		if size := max(t.Coef, -t.Coef); size != 1 || len(t.Factors) == 0 {
			parts = append(parts, fmt.Sprint(size))
		}
		for _, s := range t.Factors {
			parts = append(parts, s.String())
		}
		text.WriteString(strings.Join(parts, "*"))
	}
	return text.String()
}

func (s *Symbol) String() string {
	if s.Kind != Derived {
		return s.Name
	}
	if s.Op == "?" {
		return fmt.Sprintf("(%s or %s)", s.X, s.Y)
	} else if s.Op == "min" || s.Op == "max" {
		return fmt.Sprintf("%s(%s, %s)", s.Op, s.X, s.Y)
	}
	group := func(p Poly) string {
		if len(p) > 1 {
			return "(" + p.String() + ")"
		}
		return p.String()
	}
	return fmt.Sprintf("(%s %s %s)", group(s.X), s.Op, group(s.Y))
}

// Limits on a polynomial's size, beyond which its value is taken to be unknown.
const (
	maxTerms = 48
	maxSize  = 200
	maxCoef  = 1 << 40
)

// size counts the symbols of p, inside derived ones too.
func (p Poly) size() (n int) {
	for _, t := range p {
		for _, s := range t.Factors {
			n += 1 + s.size
		}
	}
	return n
}

func (c Cond) size() int {
	n := c.P.size()
	for _, part := range c.Parts {
		n += part.size()
	}
	return n
}

// Apply returns x op y, for an arithmetic, shift or bitwise operator, "min" or "max".
func (s *Space) Apply(op front.Op, x, y Poly) Poly {
	a, constX := x.Constant()
	b, constY := y.Constant()
	if constX && constY {
		if value, ok := fold(op, a, b); ok {
			return Const(value)
		}
		return s.New(Opaque, "?").Poly()
	}
	huge := func(t Term) bool { return t.Coef > maxCoef || t.Coef < -maxCoef }
	tooLong := len(x)+len(y) > maxTerms || x.size()+y.size() > maxSize
	hugeProduct := op == "*" && (len(x)*len(y) > maxTerms || slices.ContainsFunc(x, huge) || slices.ContainsFunc(y, huge))
	if tooLong || hugeProduct {
		return s.New(Opaque, "?").Poly()
	}
	switch {
	case op == "+":
		return x.Add(y)
	case op == "-":
		return x.Sub(y)
	case op == "*":
		return x.Mul(y)
	case op == "<<" && constY && 0 <= b && b < 32:
		return x.Scale(1 << b)
	case op == "<<" && !(constX && a == 1):
		return x.Mul(s.Apply("<<", Const(1), y))
	case op == ">>" && constY && 0 <= b && b < 62:
		return s.Apply("/", x, Const(1<<b))
	case op == "&" && constX:
		return s.Apply("&", y, x)
	case op == "&" && constY && b >= 0 && b&(b+1) == 0:
		return s.Apply("%", x, Const(b+1))
	case op == "&" && constY && b < 0 && -b&(-b-1) == 0:
		return x.Sub(s.Apply("%", x, Const(-b)))
	case (op == "/" || op == "%") && constY && b > 0 && !slices.ContainsFunc(x, func(t Term) bool { return t.Coef%b != 0 }):
		if op == "%" {
			return nil
		}
		quotient := slices.Clone(x)
		for i := range quotient {
			quotient[i].Coef /= b
		}
		return quotient
	}
	return s.intern(op, x, y, Cond{})
}

// Choose returns the value that is x where c holds, and y elsewhere.
func (s *Space) Choose(c Cond, x, y Poly) Poly {
	switch {
	case c.IsTrue() || x.Equal(y):
		return x
	case c.IsFalse():
		return y
	}
	if c.Relation == NonNegative {
		for op, gap := range [2]Poly{y.Sub(x), x.Sub(y)} {
			if c.P.Equal(gap) || c.P.Equal(gap.Plus(-1)) {
				return s.Apply([]front.Op{"min", "max"}[op], x, y)
			}
		}
	}
	if x.size()+y.size()+c.size() > maxSize {
		return s.New(Opaque, "?").Poly()
	}
	return s.intern("?", x, y, c)
}

func (s *Space) intern(op front.Op, x, y Poly, c Cond) Poly {
	key := append(c.appendKey(y.AppendKey(x.AppendKey(make([]byte, 0, 128)))), op...)
	symbol := s.derived[string(key)]
	if symbol == nil {
		if s.derived == nil {
			s.derived = map[string]*Symbol{}
		}
		symbol = s.New(Derived, "")
		symbol.Derivation = &Derivation{op, x, y, c, x.size() + y.size() + c.size()}
		s.derived[string(key)] = symbol
	}
	return symbol.Poly()
}

func fold(op front.Op, a, b int64) (int64, bool) {
	switch op {
	case "+":
		return a + b, true
	case "-":
		return a - b, true
	case "*":
		return a * b, a == 0 || a*b/a == b
	case "/", "%":
		if b == 0 {
			return 0, false
		} else if op == "/" {
			return a / b, true
		}
		return a % b, true
	case "<<":
		return a << (b & 63), 0 <= b && b < 48
	case ">>":
		return a >> min(uint64(b), 63), b >= 0
	case "&":
		return a & b, true
	case "|":
		return a | b, true
	case "^":
		return a ^ b, true
	case "min":
		return min(a, b), true
	case "max":
		return max(a, b), true
	}
	return 0, false
}

// Substitute returns p with each symbol for which with reports true replaced.
func (s *Space) Substitute(p Poly, with func(*Symbol) (Poly, bool)) Poly {
	var sum Poly
	for _, t := range p {
		product := Const(t.Coef)
		for _, factor := range t.Factors {
			value, replaced := with(factor)
			if !replaced && factor.Op == "?" {
				c := factor.If.Map(func(q Poly) Poly { return s.Substitute(q, with) })
				value = s.Choose(c, s.Substitute(factor.X, with), s.Substitute(factor.Y, with))
			} else if !replaced && factor.Kind == Derived {
				value = s.Apply(factor.Op, s.Substitute(factor.X, with), s.Substitute(factor.Y, with))
			} else if !replaced {
				value = factor.Poly()
			}
			product = product.Mul(value)
		}
		sum = sum.Add(product)
	}
	return sum
}

// Of returns the polynomial of an integer expression. It asks leaf about every
// subexpression that is not a constant, a cast or built-in arithmetic.
func (s *Space) Of(u *front.Unit, e front.Expr, leaf func(front.Expr) Poly) Poly {
	e = front.Unparen(e)
	if front.Callee(e) == nil && e.Type().IsInteger() {
		switch e := e.(type) {
		case *front.Cast:
			if e.X.Type().IsInteger() && e.Type().Kind >= front.Short {
				return s.Of(u, e.X, leaf)
			}
		case *front.Unary:
			switch e.Op {
			case "+":
				return s.Of(u, e.X, leaf)
			case "-":
				return s.Of(u, e.X, leaf).Scale(-1)
			case "~":
				return s.Of(u, e.X, leaf).Scale(-1).Plus(-1)
			}
		case *front.Binary:
			if _, arithmetic := fold(e.Op, 1, 1); arithmetic && e.X.Type().IsInteger() {
				return s.Apply(e.Op, s.Of(u, e.X, leaf), s.Of(u, e.Y, leaf))
			}
		}
	}
	if value, ok := u.Int(e); ok {
		return Const(value)
	}
	return leaf(e)
}
