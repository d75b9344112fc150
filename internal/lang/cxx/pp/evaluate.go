package pp

import (
	"cmp"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/consteval"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// value is a number in an #if.
type value struct {
	n        int64
	unsigned bool
	doubtful bool // a missing header could change it
}

func truth(holds, doubtful bool) value {
	if holds {
		return value{n: 1, doubtful: doubtful}
	}
	return value{doubtful: doubtful}
}

// calculator evaluates the expanded tokens of an #if.
type calculator struct {
	*preprocessor
	rest      []token.Token
	depth     int
	malformed bool
}

// evaluate takes a malformed condition as false and doubtful: the likely cause
// is a macro that was not seen.
func (p *preprocessor) evaluate(tokens []token.Token) value {
	c := calculator{preprocessor: p, rest: tokens}
	for i := range tokens {
		if t := &tokens[i]; t.Kind == token.Ident && p.dialect&cxxWords != 0 && usualSpelling(t.Text) != "" {
			t.Text = usualSpelling(t.Text)
			t.Kind, _ = scan(t.Text, 0)
		}
	}
	v := c.expression(commaLevel)
	if c.malformed || len(c.rest) > 0 {
		return value{doubtful: true}
	}
	return v
}

const (
	commaLevel = 1 + iota
	choiceLevel
	unaryLevel = 13
)

func precedence(op string) int {
	switch op {
	case ",":
		return commaLevel
	case "?":
		return choiceLevel
	case "||":
		return 3
	case "&&":
		return 4
	case "|":
		return 5
	case "^":
		return 6
	case "&":
		return 7
	case "==", "!=":
		return 8
	case "<", "<=", ">", ">=":
		return 9
	case "<<", ">>":
		return 10
	case "+", "-":
		return 11
	case "*", "/", "%":
		return 12
	}
	return 0
}

func (c *calculator) expect(kind token.Kind) {
	if len(c.rest) == 0 || c.rest[0].Kind != kind {
		c.malformed, c.rest = true, nil
		return
	}
	c.rest = c.rest[1:]
}

// expression reads operands that are joined by operators of the level or above.
func (c *calculator) expression(level int) value {
	if c.depth++; c.depth > token.MaxMacroNesting && len(c.rest) > 0 {
		c.exceed(c.rest[0], "the nesting of a condition", token.MaxMacroNesting)
	}
	x := c.operand()
	for len(c.rest) > 0 && precedence(c.rest[0].Text) >= level {
		op := c.rest[0].Text
		if c.rest = c.rest[1:]; op != "?" {
			x = apply(op, x, c.expression(precedence(op)+1))
			continue
		}
		chosen := c.expression(commaLevel)
		c.expect(token.Colon)
		other := c.expression(choiceLevel)
		if x.n == 0 {
			chosen, other = other, chosen
		}
		x = value{chosen.n, chosen.unsigned || other.unsigned, chosen.doubtful || x.doubtful}
	}
	c.depth--
	return x
}

func (c *calculator) operand() (v value) {
	if len(c.rest) == 0 {
		c.malformed = true
		return v
	}
	t := c.rest[0]
	c.rest = c.rest[1:]
	switch t.Kind {
	case token.LParen:
		v = c.expression(commaLevel)
		c.expect(token.RParen)
	case token.Plus:
		v = c.expression(unaryLevel)
	case token.Minus:
		v = c.expression(unaryLevel)
		v.n = -v.n
	case token.Tilde:
		v = c.expression(unaryLevel)
		v.n = ^v.n
	case token.Not:
		v = c.expression(unaryLevel)
		v = truth(v.n == 0, v.doubtful)
	case token.Number:
		literal, kind, _, ok := consteval.ParseNumber(t.Text, front.C)
		c.malformed = c.malformed || !ok || !literal.Known || literal.IsFloat
		// Every type is 64 bits wide here, so 0x80000000 stays signed.
		v = value{n: literal.Int, unsigned: literal.Int < 0 || front.Basic(kind).IsUnsigned() && hasUnsignedSuffix(t.Text)}
	case token.Char:
		literal, _ := consteval.ParseChar(t.Text, c.language)
		v.n = literal.Int
	case token.Ident:
		v = c.name(t)
	default:
		c.malformed, c.rest = true, nil
	}
	v.doubtful = v.doubtful || t.Flags&token.Doubtful != 0
	return v
}

func hasUnsignedSuffix(number string) bool {
	for i := range len(number) {
		if number[i]|0x20 == 'u' {
			return true
		}
	}
	return false
}

// name evaluates a word that expansion has left.
func (c *calculator) name(t token.Token) value {
	s := c.lookup(t.Text)
	if len(c.rest) > 0 && c.rest[0].Kind == token.LParen { // a use of a macro that was not seen
		c.rest = c.rest[min(closingParen(c.rest)+1, len(c.rest)):]
		return value{doubtful: true}
	}
	return truth(s.kind == token.True, s.kind == token.Ident && c.inDoubt(s))
}

func apply(op string, x, y value) value {
	v := value{unsigned: x.unsigned || y.unsigned, doubtful: x.doubtful || y.doubtful}
	order := cmp.Compare(x.n, y.n)
	if v.unsigned {
		order = cmp.Compare(uint64(x.n), uint64(y.n))
	}
	switch op {
	case ",":
		return y
	case "||", "&&":
		// One operand that is sure settles the result, whatever the other.
		settling := op == "||"
		if (x.n != 0) == settling && !x.doubtful || (y.n != 0) == settling && !y.doubtful {
			return truth(settling, false)
		}
		return truth(x.n != 0 && y.n != 0 || settling && x.n|y.n != 0, v.doubtful)
	case "==", "!=":
		return truth((order == 0) == (op == "=="), v.doubtful)
	case "<", ">=":
		return truth((order < 0) == (op == "<"), v.doubtful)
	case ">", "<=":
		return truth((order > 0) == (op == ">"), v.doubtful)
	case "|":
		v.n = x.n | y.n
	case "^":
		v.n = x.n ^ y.n
	case "&":
		v.n = x.n & y.n
	case "+":
		v.n = x.n + y.n
	case "-":
		v.n = x.n - y.n
	case "*":
		v.n = x.n * y.n
	case "<<":
		v.n, v.unsigned = x.n<<uint64(y.n), x.unsigned
	case ">>":
		if v.n, v.unsigned = x.n>>uint64(y.n), x.unsigned; x.unsigned {
			v.n = int64(uint64(x.n) >> uint64(y.n))
		}
	case "/", "%":
		switch {
		case y.n == 0:
			v.doubtful = true
			return v
		case v.unsigned:
			v.n = int64(uint64(x.n) / uint64(y.n))
		default:
			v.n = x.n / y.n
		}
		if op == "%" {
			v.n = x.n - v.n*y.n
		}
	}
	return v
}
