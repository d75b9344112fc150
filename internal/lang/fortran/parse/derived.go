package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// derived is a derived type with what only the parser needs.
type derived struct {
	front.Class
	plain   *front.Type
	members map[string]front.Object
}

func typeOf(class *front.Class) *derived { return class.Impl.(*derived) }

func (p *parser) newDerived(name string, pos front.Pos) *front.Class {
	d := &derived{}
	d.Entity = p.entity(name, pos)
	d.Impl, d.Partial = d, true
	d.plain = &front.Type{Kind: front.Record, Class: &d.Class, Fortran: &front.FortranType{}}
	return &d.Class
}

// classOf returns the derived type that an object names, or nil.
func classOf(object front.Object) *front.Class {
	if generic, ok := object.(*front.Generic); ok {
		return generic.Type
	}
	class, _ := object.(*front.Class)
	return class
}

// derivedType returns the type with the name. One that is not known may yet be defined in this scope.
func (p *parser) derivedType(name string, pos front.Pos) *front.Class {
	// Another file's procedure does not make its callers read the modules that only it uses.
	if f, ok := p.scope.owner.(*front.Func); ok && p.shared && f.Fortran.Result == nil && p.scope.importsByName(name) {
		return p.newDerived(name, pos)
	}
	found := p.lookup(name)
	if class := classOf(found.object); class != nil {
		return class
	}
	class := p.newDerived(name, pos)
	if s := p.scope.unitScope(); !found.settled() && p.specified {
		s.names[name] = class
	}
	return class
}

// member finds a component or binding of a type or of those that it extends.
func member(class *front.Class, name string) front.Object {
	for depth := 0; class != nil && depth < 1000; depth++ {
		if object := typeOf(class).members[name]; object != nil {
			return object
		}
		class = parentType(class)
	}
	return nil
}

func parentType(class *front.Class) *front.Class {
	if len(class.Bases) == 0 {
		return nil
	}
	return class.Bases[0].Type.Class
}

// atTypeDefinition reports whether the word type, just read, begins a definition.
func (p *parser) atTypeDefinition() bool {
	return p.is(scan.Name) || p.is(scan.Comma) || p.is(scan.DoubleColon)
}

// typeDefinition reads a derived type, up to and with its end statement.
func (p *parser) typeDefinition() {
	var attrs []*front.Attr
	var base *front.Class
	for p.accept(scan.Comma) {
		word, pos := p.name()
		if word == "extends" && p.expect(scan.LParen) {
			base = p.derivedType(p.name())
			p.expect(scan.RParen)
		}
		p.skipParentheses()
		attrs = append(attrs, &front.Attr{Span: p.from(pos), Name: word})
	}
	p.accept(scan.DoubleColon)
	name, pos := p.name()
	p.skipParentheses()
	class := p.defineType(name, pos)
	d := typeOf(class)
	class.Attrs, class.Partial = attrs, base != nil && base.Partial
	if class.Attr("public") != nil || class.Attr("private") != nil {
		p.setAccess(name, class.Attr("public") != nil)
	}
	inner := p.openConstruct()
	inner.owner = class
	if base != nil && base != class {
		class.Bases = []front.Base{{Pos: pos, Type: typeOf(base).plain}}
		parent := p.newVariable(base.Name, pos)
		parent.elem, parent.Type = class.Bases[0].Type, class.Bases[0].Type
		d.members[base.Name] = &parent.Var
	}
	p.finish()
	p.components(class)
	p.closeScope()
	for _, v := range inner.declared {
		p.settle(v, inner)
		class.Fields = append(class.Fields, &v.Var)
		if d.members[v.Name] == nil {
			d.members[v.Name] = &v.Var
		}
	}
}

func (p *parser) defineType(name string, pos front.Pos) *front.Class {
	class := classOf(p.scope.names[name])
	if class == nil || class.Defined {
		class = p.newDerived(name, pos)
	}
	if generic, ok := p.scope.names[name].(*front.Generic); ok {
		generic.Type = class
	} else {
		p.scope.names[name] = class
	}
	class.Pos, class.Defined, typeOf(class).members = pos, true, map[string]front.Object{}
	p.unit.Classes = append(p.unit.Classes, class)
	return class
}

func (p *parser) components(class *front.Class) {
	for bindings := false; ; {
		switch s := p.begin(); {
		case s.key == "endtype":
			p.skipRest()
			p.finish()
			return
		case s.key == "contains" && !bindings:
			bindings = true
		case endsUnit(s.key):
			p.recovered(front.Skip{Pos: s.first, Cause: "expected 'end type'"})
			class.Partial = true
			return
		case s.key == "sequence":
			class.Attrs = append(class.Attrs, &front.Attr{Span: p.whole(), Name: s.key})
		case s.key == "procedure":
			p.bindings(class, !bindings)
		case s.key == "generic":
			p.genericBinding(class)
		case isTypeKeyword(s.key):
			p.toStart()
			p.typeDeclaration()
		case s.key == "include", s.key == keyTemplate:
			class.Partial = true
			p.skipRest()
		case s.key == "private", s.key == "final", s.key == keyDirective, s.key == keyAdvice:
			p.skipRest()
		default:
			p.fail(s.first, "expected a component")
		}
		if _, ok := p.finish(); !ok {
			class.Partial = true
		}
	}
}

// bindings = [ "(" interface ")" ] { "," attribute } [ "::" ] name [ "=>" name ] { "," name [ "=>" name ] }
func (p *parser) bindings(class *front.Class, pointers bool) {
	var common front.Binding
	procedure := ""
	if p.is(scan.LParen) {
		procedure = p.peek(1).Text
		p.skipParentheses()
	}
	for p.accept(scan.Comma) {
		word, _ := p.name()
		if common.NoPass = common.NoPass || word == "nopass"; word == "pass" && p.is(scan.LParen) {
			common.Pass = p.peek(1).Text
		}
		p.skipParentheses()
	}
	p.accept(scan.DoubleColon)
	for more := true; more; more = p.accept(scan.Comma) {
		b := new(common)
		b.Entity, b.Pointer = p.entity(p.name()), pointers
		target := procedure
		if p.accept(scan.Arrow) {
			if name, _ := p.name(); !pointers {
				target = name
			}
			p.skipParentheses()
		} else if target == "" && !pointers {
			target = b.Name
		}
		typeOf(class).members[b.Name] = b
		p.later(target, func(object front.Object) { b.Func, _ = object.(*front.Func) })
	}
}

// later looks a name up when the procedures that follow are known.
func (p *parser) later(name string, use func(front.Object)) {
	s := p.scope.unitScope()
	if p.body != nil && !p.body.outlining {
		use(p.lookupIn(s, name).object)
		return
	}
	p.afterward = append(p.afterward, func() { use(specific(p.lookupIn(s, name).object, name)) })
}

// specific looks past a generic name to the procedure that has that name too.
func specific(object front.Object, name string) front.Object {
	if generic, ok := object.(*front.Generic); ok {
		if same, ok := generic.Impl.(*front.Func); ok && same.Name == name {
			return same
		}
	}
	return object
}

// genericBinding = [ "," access ] "::" generic "=>" name { "," name }
func (p *parser) genericBinding(class *front.Class) {
	if p.accept(scan.Comma) {
		p.name()
	}
	p.expect(scan.DoubleColon)
	pos, name := p.pos(), p.genericName()
	b, _ := typeOf(class).members[name].(*front.Binding)
	if b == nil {
		b = &front.Binding{Entity: p.entity(name, pos)}
		typeOf(class).members[name] = b
	}
	p.expect(scan.Arrow)
	for more := true; more; more = p.accept(scan.Comma) {
		target, _ := p.name()
		p.later(target, func(front.Object) {
			if bound, ok := member(class, target).(*front.Binding); ok {
				b.Specifics = append(b.Specifics, bound)
			}
		})
	}
}

// enumeration reads an enum, up to and with its end statement.
func (p *parser) enumeration() {
	p.skipRest()
	p.finish()
	for value := integer(0); ; {
		s := p.begin()
		if s.key != "enumerator" {
			if s.key == "endenum" || s.key == "endenumerationtype" {
				p.skipRest()
				p.finish()
			}
			return
		}
		p.accept(scan.DoubleColon)
		for more := true; more; more = p.accept(scan.Comma) {
			v := p.declare(p.name())
			v.setType(integerType)
			if p.accept(scan.Assign) {
				v.Init = p.expr()
				value = evaluate(v.Init)
			}
			v.Constexpr, v.value = true, value
			value.Int++
		}
		p.finish()
	}
}
