package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

type initStyle uint8

const (
	defaultInit  initStyle = iota
	copyInit               // = x
	directInit             // (x)
	listInit               // {x}
	copyListInit           // = {x}
)

type initializer struct {
	style initStyle
	args  []front.Expr
	span  front.Span
	list  *front.InitList // as written, of the two list styles
}

// bracedType is the type of a braced list until it is known what that initialises.
var bracedType = &front.Type{}

func bracedList(e front.Expr) *front.InitList {
	if list, isList := e.(*front.InitList); isList && list.T == bracedType {
		return list
	}
	return nil
}

func isInitializerList(e *front.Entity) bool {
	return e.Name == "initializer_list" && e.Parent != nil && e.Parent.Declared().Name == "std"
}

// listElementType returns T for a std::initializer_list<T>, or nil.
func listElementType(t *front.Type) *front.Type {
	if t.Kind == front.Record && isInitializerList(&t.Class.Entity) && len(t.Class.TemplateArgs) == 1 {
		return t.Class.TemplateArgs[0].Type
	}
	return nil
}

// initializer: [= clause | (arguments) | list]
func (p *parser) initializer() initializer {
	first := p.at
	var init initializer
	switch {
	case p.kind == token.LParen:
		init = initializer{style: directInit, args: p.arguments()}
	case p.kind == token.LBrace:
		init = initializer{style: listInit, list: p.list()}
	case !p.accept(token.Assign):
		return init
	case p.kind == token.LBrace:
		first = p.at
		init = initializer{style: copyListInit, list: p.list()}
	default:
		first = p.at
		init = initializer{style: copyInit, args: []front.Expr{p.assignment()}}
	}
	if init.span = p.span(first); init.list != nil {
		init.args = init.list.Elems
	}
	return init
}

// initializerClause: assignment | list
func (p *parser) initializerClause() front.Expr {
	if p.kind == token.LBrace {
		return p.list()
	}
	return p.assignment()
}

// list: "{" [[designators =] clause {, ...} [,]] "}"
func (p *parser) list() *front.InitList {
	first, list := p.at, &front.InitList{}
	p.enclosed(func() {
		for p.kind != token.RBrace && p.kind != token.EOF {
			list.Designated = p.designators() || list.Designated
			list.Elems = expand(p, list.Elems, p.listElement, openExpansion)
			if !p.accept(token.Comma) {
				break
			}
		}
	})
	list.Typed = front.Typed{Span: p.span(first), T: bracedType}
	return list
}

// designators: {. name | [index]} [=] | name :
func (p *parser) designators() bool {
	first := p.at
	if p.kind == token.Ident && p.peek(1) == token.Colon {
		p.seek(p.at + 2)
		return true
	}
	for p.kind == token.Dot || p.kind == token.LBracket && (!p.cxx || p.at > first || p.kindAt(p.after(p.at)) == token.Assign) {
		p.accept(token.Dot)
		p.skipGroup()
	}
	if p.at == first {
		return false
	}
	p.accept(token.Assign)
	return true
}

// initialize returns the expression that initialises an object of a type, or nil if nothing does.
func (p *parser) initialize(t *front.Type, init initializer) front.Expr {
	switch {
	case t.Kind == front.Record && p.cxx:
		return p.construct(t, init)
	case init.style == defaultInit:
		if elem := t.Element(); elem.Kind == front.Record && p.cxx {
			e := p.construct(elem, init).(*front.Construct)
			e.T = t
			return e
		}
		return nil
	case init.list != nil && t.IsReference() && len(init.args) != 1:
		return p.initialize(t.Elem, init)
	case init.list != nil && !t.IsReference():
		return p.aggregate(t, init)
	case len(init.args) == 1 && (t.Known() || init.style == copyInit):
		return p.coerce(init.args[0], t)
	}
	return &front.Construct{Typed: typed(init.span, t), Args: init.args, Implicit: true}
}

// isTemporary reports whether an expression makes a new object, which a copy would be elided into.
func isTemporary(e front.Expr) bool {
	switch e := front.Unparen(e).(type) {
	case *front.Cast, *front.Member, *front.Opaque:
		return false
	default:
		return !e.LValue() && declaredTypeOf(e).Kind != front.RValueRef
	}
}

// construct initialises an object of a class.
func (p *parser) construct(t *front.Type, init initializer) front.Expr {
	p.nest()
	defer p.unnest()
	class := t.Class
	e := &front.Construct{Typed: typed(init.span, t.Unqualified()), Args: init.args, Implicit: true}
	if !p.completeClass(class) || class.Templated || dependentArgs(init.args) || p.broken {
		if p.complete(t) == front.No {
			p.invalid(init.span.First, "'%s' is incomplete, so there can be no object of it", t)
		}
		return e
	}
	copies := len(init.args) == 1 && init.args[0].Type().Kind == front.Record && p.derivesFrom(init.args[0].Type().Class, class)
	r := &request{funcs: p.constructors(class), args: init.args, at: init.span.First}
	switch {
	case copies && init.args[0].Type().Class == class && isTemporary(init.args[0]):
		return init.args[0]
	case copies && init.list == nil:
	case init.style == copyInit && init.args[0].Type().Known():
		converted := p.coerce(init.args[0], t)
		if converted != init.args[0] {
			return converted
		}
		return e
	case init.list != nil && !copies && (p.isAggregate(class) || listElementType(t) != nil):
		return p.aggregate(t, init)
	case init.list != nil && len(init.args) > 0 && !copies:
		if chosen := p.listConstructor(class, init.list); chosen.f != nil {
			e.Args = []front.Expr{init.list}
			e.Func = p.use(chosen, e.Args, e.Pos())
			return e
		}
	}
	chosen := p.resolve(r)
	if chosen.viable == front.No && !class.Partial && (len(init.args) == 0 || !p.isAggregate(class)) {
		p.complain(chosen, e.Pos(), class.Name)
	}
	if chosen.viable != front.Yes {
		p.doubts++
	}
	if init.list != nil {
		e.Args = slices.Clone(e.Args)
	}
	if chosen.f != nil && chosen.f.Implicit && class.Partial && !class.Model {
		return e // a constructor that was not understood may be meant
	}
	if copies && chosen.f != nil && len(chosen.f.Params) > 0 && chosen.f.Params[0].Type.Class == class {
		return e // T(T) is ill-formed: it would need itself to copy its argument
	}
	p.nest()
	e.Func = p.use(chosen, e.Args, e.Pos())
	p.unnest()
	return e
}

// listConstructor chooses among the constructors that take a std::initializer_list.
func (p *parser) listConstructor(class *front.Class, list *front.InitList) choice {
	r := &request{args: []front.Expr{list}, at: list.Pos()}
	for _, f := range p.constructors(class) {
		if len(f.Type.Params) > 0 && listElementType(f.Type.Params[0].NonReference()) != nil {
			r.funcs = append(r.funcs, f)
		}
	}
	return p.resolve(r)
}

func (p *parser) isAggregate(class *front.Class) bool {
	if class.Polymorphic || class.Lambda != nil || classOf(class).inheritsFrom != nil {
		return false
	}
	provided := func(f *front.Func) bool { return f.Kind == front.Constructor && !f.Defaulted && !f.Deleted }
	return !slices.ContainsFunc(class.Methods, provided) &&
		!slices.ContainsFunc(class.Fields, func(field *front.Var) bool { return field.Access != front.Public })
}

// partType returns the type of an aggregate's element, base or field by its place, or nil.
func partType(t *front.Type, i int) *front.Type {
	switch {
	case t.Kind == front.Array:
		return t.Elem
	case t.Kind != front.Record:
		return t
	case listElementType(t) != nil:
		return listElementType(t)
	case i < len(t.Class.Bases):
		return t.Class.Bases[i].Type
	case i-len(t.Class.Bases) < len(t.Class.Fields):
		return t.Class.Fields[i-len(t.Class.Bases)].Type
	}
	return nil
}

// aggregate initialises an array, a scalar or a plain class from a list.
func (p *parser) aggregate(t *front.Type, init initializer) front.Expr {
	list := &front.InitList{Typed: typed(init.span, t), Elems: init.args, Designated: init.list.Designated}
	if !t.Known() || list.Designated && t.Kind != front.Array {
		return list
	}
	cloned := false
	for i, elem := range init.args {
		part := partType(t, i)
		if part == nil {
			break
		}
		if bracedList(elem) == nil && !part.IsScalar() && !part.IsReference() && p.conversion(elem, part, true).rank == impossible {
			break // braces are left out, so the places no longer agree
		}
		if converted := p.coerce(elem, part); converted != elem {
			if !cloned {
				list.Elems, cloned = slices.Clone(list.Elems), true
			}
			list.Elems[i] = converted
		}
	}
	return list
}

// listConversion judges a braced list as an argument.
func (p *parser) listConversion(list *front.InitList, to *front.Type, user bool) conversion {
	worst := func(elem *front.Type) (c conversion) {
		for _, e := range list.Elems {
			c.rank = max(c.rank, p.conversion(e, elem, true).rank)
		}
		return c
	}
	switch {
	case !to.Known():
		return conversion{rank: unsure}
	case to.Kind == front.Array:
		return worst(to.Elem)
	case listElementType(to) != nil:
		return worst(listElementType(to))
	case to.Kind != front.Record && len(list.Elems) <= 1:
		c := worst(to)
		c.cost++
		return c
	case to.Kind != front.Record || !user:
		return conversion{rank: impossible}
	case !p.completeClass(to.Class) || to.Class.Templated:
		return conversion{rank: unsure}
	case p.isAggregate(to.Class):
		first := partType(to, 0)
		if len(list.Elems) > len(to.Class.Fields) && first != nil && first.IsScalar() && !to.Class.Partial &&
			!slices.ContainsFunc(to.Class.Fields, func(field *front.Var) bool { return !field.Type.IsScalar() }) {
			return conversion{rank: impossible}
		}
		return conversion{rank: userDefined}
	}
	p.nest()
	defer p.unnest()
	if len(list.Elems) == 0 || p.listConstructor(to.Class, list).f == nil {
		nestsItself := len(list.Elems) == 1 && bracedList(list.Elems[0]) != nil
		if p.resolve(&request{funcs: p.constructors(to.Class), args: list.Elems, at: list.Pos(), standardOnly: nestsItself}).viable == front.No {
			return conversion{rank: impossible}
		}
	}
	return conversion{rank: userDefined}
}
