package parse

import (
	"cmp"
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// rank says how good an implicit conversion is; lower is better.
type rank uint8

const (
	exactMatch rank = iota
	promotion
	standard
	userDefined
	throughEllipsis
	unsure
	impossible
)

type conversion struct {
	rank      rank
	cost      uint8 // orders conversions of one rank
	neutral   bool  // of the object of a static function: it ties with any other
	binds     bool  // it binds a reference
	toRValue  bool  // an rvalue reference
	ambiguous bool
	qual      front.Qualifiers // of what the reference refers to
	second    rank             // after via
	via       *front.Func
	to        *front.Type
}

// compareConversions is negative if a is the better one.
func compareConversions(a, b *conversion) int {
	switch {
	case a.neutral || b.neutral:
		return 0
	case a.rank != b.rank:
		return cmp.Compare(a.rank, b.rank)
	case a.rank == userDefined && a.via != b.via:
		return 0
	case a.second != b.second:
		return cmp.Compare(a.second, b.second)
	case a.cost != b.cost:
		return cmp.Compare(a.cost, b.cost)
	case !a.binds || !b.binds:
		return 0
	case a.toRValue != b.toRValue:
		if a.toRValue {
			return -1
		}
		return 1
	}
	return cmp.Compare(a.qual, b.qual)
}

const cv = front.Const | front.Volatile

// conversion finds the implicit conversion of an expression to a type.
func (p *parser) conversion(e front.Expr, to *front.Type, user bool) conversion {
	from, target := e.Type(), to.NonReference()
	var c conversion
	switch list, overloaded := bracedList(e), overloadedName(e); {
	case list != nil:
		c = p.listConversion(list, target, user)
	case !target.Known() || target.Kind == front.Record && target.Class.Templated:
		return conversion{rank: unsure}
	case overloaded != nil:
		return p.overloadConversion(overloaded, target)
	case !from.Known():
		return conversion{rank: unsure}
	case to.IsReference():
		if bound, related := p.directBinding(e, to); related {
			return bound
		}
		if to.Kind == front.LValueRef && target.Qual&cv != front.Const {
			return p.bindingThroughConversion(e, to, user)
		}
		fallthrough
	default:
		c = p.standardConversion(e, from, target)
		if c.rank == impossible && user && p.cxx && (from.Kind == front.Record || target.Kind == front.Record) {
			c = p.userConversion(e, target, false)
		}
	}
	if to.IsReference() {
		c.binds, c.toRValue, c.qual = true, to.Kind == front.RValueRef, target.Qual&cv
	}
	return c
}

// directBinding binds a reference to an expression of the same type or a derived one.
func (p *parser) directBinding(e front.Expr, to *front.Type) (c conversion, related bool) {
	from, target := e.Type(), to.Elem
	switch {
	case sameUnqualified(from, target):
	case from.Kind == front.Record && target.Kind == front.Record:
		if c = p.toBase(from.Class, target.Class); c.rank == impossible {
			return c, false
		}
	case from.Kind == target.Kind && (isVague(from) || isVague(target)):
		return conversion{rank: unsure}, true
	default:
		return c, false
	}
	wrongCategory := to.Kind == front.RValueRef && e.LValue() || to.Kind == front.LValueRef && !e.LValue() && target.Qual&cv != front.Const
	if from.Kind != front.Function && (wrongCategory || from.Qual&cv&^target.Qual != 0) {
		return conversion{rank: impossible}, true
	}
	c.binds, c.toRValue, c.qual = true, to.Kind == front.RValueRef, target.Qual&cv
	return c, true
}

// toBase converts a class to itself or a base, the nearer the better.
func (p *parser) toBase(from, to *front.Class) conversion {
	if from == to {
		return conversion{}
	}
	p.completeClass(from)
	derived, base := classOf(from), classOf(to)
	if i := slices.Index(derived.allBases, to); i >= 0 {
		return conversion{rank: standard, cost: uint8(min(i, 100))}
	}
	mayBe := func(class *front.Class) bool {
		info := classOf(class)
		return info.template == base.template && info.template != nil && (info.vague || base.vague)
	}
	if derived.unknownBase || from.Templated || to.Templated || mayBe(from) || slices.ContainsFunc(derived.allBases, mayBe) {
		return conversion{rank: unsure}
	}
	return conversion{rank: impossible}
}

func (p *parser) standardConversion(e front.Expr, from, to *front.Type) conversion {
	const toBoolCost = 200
	pointee := from.Elem // of a pointer, or of what decays to one
	if from.Kind == front.Function {
		pointee = from
	}
	isPointer := from.Kind == front.Pointer || from.Kind == front.Array || from.Kind == front.Function
	switch {
	case isPointer && to.Kind == front.Pointer:
		return p.pointerConversion(e, pointee, to.Elem)
	case !isPointer && sameUnqualified(from, to) && !isVague(from):
		return conversion{}
	case from.Kind == front.Record && to.Kind == front.Record:
		return p.toBase(from.Class, to.Class)
	case from.IsArithmetic() && to.IsArithmetic() && (to.Kind != front.Enumeration || !p.cxx):
		if from.IsInteger() && promoted(from).Kind == to.Kind || from.Kind == front.Float && to.Kind == front.Double {
			return conversion{rank: promotion}
		}
		return conversion{rank: standard}
	case to.Kind == front.Bool && (isPointer || from.Kind == front.MemberPointer):
		return conversion{rank: standard, cost: toBoolCost}
	case (to.Kind == front.Pointer || to.Kind == front.MemberPointer || to.Kind == front.NullPtr) && isNullPointer(e):
		return conversion{rank: standard}
	case from.Kind == front.MemberPointer && to.Kind == front.MemberPointer:
		return conversion{rank: standard}
	}
	return conversion{rank: impossible}
}

func isNullPointer(e front.Expr) bool {
	literal, isLiteral := front.Unparen(e).(*front.Literal)
	return e.Type().Kind == front.NullPtr || isLiteral && literal.Kind == front.IntLiteral && literal.Value.Int == 0
}

func (p *parser) pointerConversion(e front.Expr, from, to *front.Type) conversion {
	const toVoidCost = 150
	_, isString := front.Unparen(e).(*front.Literal)
	var added uint8
	if to.Qual&cv != from.Qual&cv {
		added = 1
	}
	switch {
	case !p.cxx:
		return conversion{rank: standard}
	case !from.Known() || !to.Known():
		return conversion{rank: unsure}
	case from.Qual&cv&^to.Qual != 0 && from.Kind != front.Function:
		if isString && to.Kind == from.Kind {
			return conversion{rank: standard}
		}
	case to.Kind == front.Void && from.Kind != front.Void && from.Kind != front.Function:
		return conversion{rank: standard, cost: toVoidCost + added}
	case from.Kind == front.Record && to.Kind == front.Record:
		c := p.toBase(from.Class, to.Class)
		c.cost = 2*min(c.cost, 60) + added
		return c
	case isVague(from) || isVague(to):
		if from.Kind == to.Kind {
			return conversion{rank: unsure}
		}
	case sameUnqualified(from, to):
		return conversion{cost: added}
	case from.Kind == front.Pointer && to.Kind == front.Pointer && sameUnqualified(from.Elem, to.Elem):
		// Only __restrict__ differs, or a const is added at every level.
		if from.Elem.Qual&cv == to.Elem.Qual&cv || to.IsConst() && from.Elem.Qual&cv&^to.Elem.Qual == 0 {
			return conversion{cost: 2}
		}
	}
	return conversion{rank: impossible}
}

// overloadedName returns the name in f or &f, if several functions or a template have it.
func overloadedName(e front.Expr) *front.Ident {
	e = front.Unparen(e)
	if address, isUnary := e.(*front.Unary); isUnary && address.Op == "&" {
		e = front.Unparen(address.X)
	}
	if ident, isIdent := e.(*front.Ident); isIdent && ident.Object == nil && ident.Overloads != nil {
		return ident
	}
	return nil
}

func functionOf(t *front.Type) *front.Type {
	if t.Kind == front.Pointer || t.Kind == front.MemberPointer {
		t = t.Elem
	}
	if t.Kind != front.Function {
		return nil
	}
	return t
}

func (p *parser) overloadConversion(ident *front.Ident, to *front.Type) conversion {
	want := functionOf(to)
	switch {
	case want != nil && p.overloadOfType(ident.Overloads, p.explicitArgs[ident], want, ident.Pos()) != nil:
		return conversion{}
	case want == nil && to.IsArithmetic():
		return conversion{rank: impossible}
	}
	return conversion{rank: unsure}
}
