package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/models"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// ident reads a name that is not called.
func (p *parser) ident() *front.Ident {
	name, pos := p.name()
	return p.identOf(name, pos, p.lookup(name))
}

func (p *parser) newIdent(name string, pos front.Pos, object front.Object) *front.Ident {
	id := p.idents.New()
	id.Span, id.Name, id.Object, id.T = front.Span{First: pos, Last: pos}, name, object, unknown
	switch object := object.(type) {
	case *front.Var:
		id.T, id.IsLValue = object.Type, !object.Constexpr
	case *front.Func:
		id.T = object.Type
	}
	return id
}

func (p *parser) identOf(name string, pos front.Pos, found meaning) *front.Ident {
	if found.object == nil && !found.unknown && !p.specified && name != "" {
		found.object = p.undeclared(name, pos)
	}
	id := p.newIdent(name, pos, found.object)
	if p.specified {
		p.early = append(p.early, id)
	}
	return id
}

// undeclared returns what a name is that nothing declares, or nil.
func (p *parser) undeclared(name string, pos front.Pos) front.Object {
	if s := p.scope.unitScope(); p.directive != nil && s.owner != nil {
		// A directive may name the unit that it stands in, and what its specification keeps for itself.
		if s.owner.Declared().Name == name && p.directive.Placement != front.InBlock {
			return s.owner
		} else if strings.HasPrefix(name, "omp_") {
			return p.fromModule(use{module: "omp_lib"}, s, name).object
		}
	}
	if p.directive != nil && p.mayBeMacro(pos) {
		return nil
	}
	if v := p.declareImplicitly(name, pos); v != nil {
		return v
	}
	if p.directive != nil && !p.mayBeDeclaredElsewhere(name) {
		p.misuse(pos, "'%s' is not declared, and 'implicit none' is in force", name)
	}
	return nil
}

// designator reads a name with all that selects from it or calls it. After the
// word call, the last part is a subroutine.
func (p *parser) designator(called bool) front.Expr {
	name, pos := p.name()
	found := p.lookup(name)
	var x front.Expr
	if (p.is(scan.LParen) || called) && !p.is(scan.Percent) {
		x = p.procedureName(name, pos, found, called && p.endsCall())
	} else {
		x = p.identOf(name, pos, found)
	}
	return p.selectors(x, called)
}

// endsCall reports whether only the arguments of a call are left.
func (p *parser) endsCall() bool {
	return p.is(scan.LChevrons) || p.tokens[scan.SkipParentheses(p.tokens, p.at)].Kind == scan.EOS
}

// procedureName resolves a name that parentheses follow, or that is called.
func (p *parser) procedureName(name string, pos front.Pos, found meaning, subroutine bool) *front.Ident {
	v, isVar := found.object.(*front.Var)
	if isVar && (v.Type.Kind == front.Array || v.Type.Kind == front.Function || p.isNoFunction(v)) || !isVar && found.settled() {
		return p.identOf(name, pos, found)
	}
	if isVar && v.Kind == front.Param {
		if p.owns(v.Pos) && !p.specified {
			stateOf(v).external, v.Type = true, functionType(v.Type)
		}
		return p.identOf(name, pos, found)
	}
	signature, intrinsic := models.Intrinsic(name)
	var f *front.Func
	switch {
	case intrinsic && (signature.Result == "subroutine") == subroutine:
		f = p.modelled(name, signature, nil)
	case isVar:
		f = p.asFunction(stateOf(v))
	case found.unknown && !subroutine, p.specified, name == "":
		return p.newIdent(name, pos, nil)
	case p.directive != nil && p.ahead(scan.RParen) && p.hasRange():
		return p.identOf(name, pos, found)
	case found.unknown:
		return p.newIdent(name, pos, nil)
	default:
		s, result := p.scope.unitScope(), front.Basic(front.Void)
		if !subroutine {
			result = p.typeOfName(name)
		}
		f = p.external(name, pos, result)
		s.names[name] = f
	}
	return p.newIdent(name, pos, f)
}

// isNoFunction reports whether the parentheses after a variable that has no known bounds select from it.
func (p *parser) isNoFunction(v *front.Var) bool {
	const ofData = front.Allocatable | front.IsPointer | front.Target | front.IntentIn | front.IntentOut | front.ByValue | front.Save | front.IsResult
	unclear := !v.Type.Known() && v.Kind != front.Param || p.scope.isOpen()
	return unclear || v.Has(ofData) || v.Fortran.Selector != nil || v.Constexpr || v.Fortran.Common != nil || p.directive != nil || p.hasRange()
}

// hasRange reports whether the parentheses that open here hold a colon of their own.
func (p *parser) hasRange() bool {
	if !p.is(scan.LParen) {
		return false
	}
	p.at++
	defer func() { p.at-- }()
	return p.ahead(scan.Colon) || p.ahead(scan.DoubleColon)
}

// selectors reads the subscripts, arguments and components after x.
func (p *parser) selectors(x front.Expr, called bool) front.Expr {
	for start := p.at; ; {
		if p.at-start > token.MaxOperand {
			p.exceed("the length of an operand", token.MaxOperand)
		}
		switch {
		case called && p.endsCall():
			return p.subroutineCall(x)
		case p.is(scan.LParen):
			x = p.applied(x, p.arguments())
		case p.is(scan.Percent):
			x = p.component(x)
		case p.is(scan.LBracket) && p.tokens[p.at].Text == "[":
			e := &front.Coindexed{X: x, Cosubscripts: p.arguments()}
			e.Typed = front.Typed{Span: p.from(x.Pos()), T: x.Type(), IsLValue: true}
			x = e
		default:
			return x
		}
	}
}

func (p *parser) component(x front.Expr) front.Expr {
	p.at++
	name, pos := p.name()
	owner := x.Type().Element()
	var object front.Object
	if owner.Kind == front.Record {
		object = member(owner.Class, name)
	}
	v, _ := object.(*front.Var)
	switch intrinsic := owner.Known() && owner.Kind != front.Record; {
	case v.Has(front.TypeParameter), intrinsic && (name == "kind" || name == "len"):
		return &front.Inquiry{Typed: p.typed(x.Pos(), integerType), X: x, Name: name}
	case owner.Kind == front.Complex && (name == "re" || name == "im"):
		return &front.Inquiry{Typed: front.Typed{Span: p.from(x.Pos()), T: p.ranked(owner.Elem, x.Type().Rank()), IsLValue: true}, X: x, Name: name}
	case object == nil && owner.Kind == front.Record && !owner.Class.Partial && !owner.Class.Model && p.directive != nil && !p.mayBeDeclaredBeside(name, owner.Class.Pos):
		p.misuse(pos, "the type '%s' has no component '%s'", owner.Class.Name, name)
	}
	e := p.members.New()
	e.Typed = front.Typed{Span: p.from(x.Pos()), T: unknown, IsLValue: x.LValue() || !owner.Known()}
	e.X, e.Name, e.NamePos, e.Object = x, name, pos, object
	if v != nil {
		if e.T = v.Type; x.Type().Kind == front.Array && !p.is(scan.LParen) {
			e.T = p.ranked(v.Type, x.Type().Rank())
		}
	} else if object != nil {
		e.T, e.IsLValue = procedureType, false
	}
	return e
}

// applied makes the node for x(args), by what x is.
func (p *parser) applied(x front.Expr, args []front.Expr) front.Expr {
	t := x.Type()
	var object front.Object
	rank := 0 // of the parts to the left
	switch x := x.(type) {
	case *front.Ident:
		object = x.Object
	case *front.Member:
		object, rank = x.Object, x.X.Type().Rank()
	}
	v, isVar := object.(*front.Var)
	switch {
	case object != nil && (!isVar || t.Kind == front.Function):
		return p.call(x, object, args)
	case isVar && t.Kind == front.Array:
		return p.arrayRef(x, v, args, rank)
	case t.Category() == front.CharacterCategory && len(args) == 1:
		if bounds, ok := args[0].(*front.Triplet); ok {
			if bounds.Stride != nil {
				p.misuse(bounds.Stride.Pos(), "a substring cannot have a stride")
			}
			return &front.Substring{Typed: front.Typed{Span: p.from(x.Pos()), T: p.ranked(characterType, max(rank, t.Rank())), IsLValue: x.LValue()}, X: x, Range: bounds}
		}
	}
	if isVar && t.Known() && !p.scope.isOpen() && v.Fortran.Selector == nil && !p.mayBeDeclaredBeside(v.Name, v.Pos) {
		if t.Kind == front.Char {
			p.misuse(x.End(), "'%s' is no array, and a substring is written '%[1]s(first:last)'", v.Name)
		} else if !v.Has(front.ImplicitlyTyped) || hasTriplet(args) {
			p.misuse(x.End(), "'%s' is no array, so it takes no subscripts", v.Name)
		}
	}
	e := &front.Applied{Typed: p.typed(x.Pos(), unknown), X: x, Args: args}
	if isVar && v.Has(front.IsResult) && t.Kind != front.Char { // a function that calls itself
		e.T = t
	}
	return e
}

func hasTriplet(args []front.Expr) bool {
	for _, arg := range args {
		if _, ok := arg.(*front.Triplet); ok {
			return true
		}
	}
	return false
}

func (p *parser) arrayRef(x front.Expr, v *front.Var, subscripts []front.Expr, rank int) front.Expr {
	for _, subscript := range subscripts {
		if subscript.Type().Kind == front.Array {
			rank++
		}
	}
	t := x.Type()
	if p.directive != nil && len(subscripts) != t.Rank() && t.Rank() > 0 && !p.mayBeDeclaredBeside(v.Name, v.Pos) {
		p.misuse(x.End(), "'%s' has %d dimensions, not %d", v.Name, t.Rank(), len(subscripts))
	}
	e := p.refs.New()
	e.Typed = front.Typed{Span: p.from(x.Pos()), T: p.ranked(t, rank), IsLValue: x.LValue()}
	e.X, e.Subscripts = x, subscripts
	return e
}
