package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// classDefinition: [: base {, base}] "{" members "}"
func (p *parser) classDefinition(class *front.Class) {
	info := classOf(class)
	outer, access, externC, body, inventing := p.scope, p.access, p.externC, p.body, p.inventing
	info.completing, info.scope.parent = true, p.scope
	p.access, p.externC, p.body, p.inventing = front.Public, false, nil, nil
	if info.defaultsPrivate {
		p.access = front.Private
	}
	if p.cxx && class.Name != "" {
		injected := p.entry(info.scope, class.Name)
		injected.object = class
		if info.template != nil {
			injected.template = info.template
		} else if info.variant != nil {
			injected.template = info.variant.template
		}
	}
	if p.accept(token.Colon) {
		p.bases(class)
	}
	if p.kind != token.LBrace {
		p.fail("'{'")
	}
	skipped := len(p.unit.Stats.Skipped)
	p.scope = info.scope
	m := p.mark()
	if p.inModel() {
		p.modelMembers(class)
	} else {
		p.members()
	}
	p.errors, p.doubts = m.errors, m.doubts
	class.Partial = class.Partial || len(p.unit.Stats.Skipped) > skipped && p.skippedWithin(m.at, p.at, skipped)
	if class.Model && info.template != nil && p.at == m.at+2 && class.Bases == nil && !mayBeDefinedByLibrary(class) {
		class.Partial = false // the empty primary template of a trait
	}
	p.scope, p.access, p.externC, p.body, p.inventing = outer, access, externC, body, inventing
	breakCycles(class)
	info.completing, class.Defined = false, true
	if p.origin(class.Pos.Token()) <= front.ProjectHeader {
		p.unit.Classes = append(p.unit.Classes, class)
	}
}

// skippedWithin reports whether one of the later skips lies between two tokens.
func (p *parser) skippedWithin(first, end, earlier int) bool {
	return slices.ContainsFunc(p.unit.Stats.Skipped[earlier:], func(skip front.Skip) bool {
		return first <= skip.Pos.Token() && skip.Pos.Token() < end
	})
}

func (p *parser) bases(class *front.Class) {
	for more := true; more; more = p.accept(token.Comma) {
		class.Bases = expand(p, class.Bases, p.base, func(base front.Base) front.Base { return base })
	}
	info := classOf(class)
	for i, base := range class.Bases {
		switch {
		case isDependent(base.Type) && base.Type.Kind != front.Record:
			info.dependentBase, class.Partial = true, true
		case base.Type.Kind != front.Record || !p.completeClass(base.Type.Class):
			info.unknownBase, class.Partial = true, true
			class.Bases[i].Type = unknownType
		default:
			inherited := classOf(base.Type.Class)
			info.unknownBase = info.unknownBase || inherited.unknownBase
			info.dependentBase = info.dependentBase || inherited.dependentBase
			class.Partial = class.Partial || inherited.unknownBase
			class.Polymorphic = class.Polymorphic || base.Type.Class.Polymorphic
			for _, indirect := range append([]*front.Class{base.Type.Class}, inherited.allBases...) {
				if earlier := slices.Index(info.allBases, indirect); earlier >= 0 {
					info.allBases = slices.Delete(info.allBases, earlier, earlier+1)
				}
				info.allBases = append(info.allBases, indirect)
			}
		}
	}
}

// base: {virtual | access} name [...]
func (p *parser) base() (front.Base, bool) {
	base := front.Base{Access: p.access}
	for p.attributes(nil); p.kind == token.Virtual || p.kind == token.Public || p.kind == token.Protected || p.kind == token.Private; p.next() {
		if p.kind == token.Virtual {
			base.Virtual = true
		} else {
			base.Access = accessOf(p.kind)
		}
	}
	n := p.name(typeOnly)
	base.Pos, base.Type = n.pos, p.typeNamed(&n).Unqualified()
	return base, p.accept(token.Ellipsis)
}

// anonymousMember declares an unnamed struct or union, whose fields belong to the scope around it.
func (p *parser) anonymousMember(class *front.Class, s *specifiers) {
	home := p.scope.home()
	v := &front.Var{Entity: p.entity("", class.Pos, home), Kind: front.Local, Type: s.typ, Static: s.static}
	if outer := home.class(); outer != nil {
		v.Kind = front.Field
		outer.Fields = append(outer.Fields, v)
	} else if classOf(class).holder = v; home.kind == namespaceScope {
		v.Kind, v.Static = front.Global, true
	}
	p.record(v)
	var expose func(*front.Class)
	expose = func(class *front.Class) {
		for _, field := range class.Fields {
			if field.Name == "" && field.Type.Kind == front.Record {
				expose(field.Type.Class)
			}
			field.Access = v.Access
			p.declare(home, field)
		}
	}
	expose(class)
}

// befriend records a friend of the class being defined; nil stands for one that is not known.
func (p *parser) befriend(friend front.Object) {
	class := p.scope.home().class()
	if class == nil {
		return
	}
	if info := classOf(class); friend == nil {
		info.unknownFriend = true
	} else {
		info.friends = append(info.friends, friend)
	}
}

// completeClass reads or instantiates the definition of a class if need be, and reports whether it has one.
func (p *parser) completeClass(class *front.Class) bool {
	info := classOf(class)
	if class.Defined || info.completing {
		return class.Defined
	}
	if info.pending == nil && info.template != nil && !info.explicit {
		p.chooseDefinition(class)
	} else if outer := class.Class(); info.pending == nil && outer != nil {
		p.attachDefinitions(outer, class.Name)
	}
	if from := info.pending; from != nil && !class.Defined && !info.completing {
		info.pending = nil
		p.replay(*from, func() { p.classDefinition(class) })
	}
	return class.Defined
}

// complete reports whether a type is complete.
func (p *parser) complete(t *front.Type) front.Answer {
	switch {
	case !t.Known():
		return front.Maybe
	case t.Kind == front.Void || t.Kind == front.Array && t.Len == front.NoLength:
		return front.No
	case t.Kind == front.Array || t.IsReference():
		return p.complete(t.Elem)
	case t.Kind != front.Record || p.completeClass(t.Class):
		return front.Yes
	case p.unit.Incomplete || mayBeDefinedByLibrary(t.Class) || classOf(t.Class).vague || classOf(t.Class).completing || t.Class.Templated:
		return front.Maybe
	}
	return front.No
}

// mayBeDefinedByLibrary reports whether the real header may define a class that its model only declares.
// A library specializes its templates for its own classes.
func mayBeDefinedByLibrary(class *front.Class) bool {
	return class.Model && (class.TemplateArgs == nil || slices.ContainsFunc(class.TemplateArgs, func(arg front.TemplateArg) bool {
		return arg.Type != nil && arg.Type.Class != nil && arg.Type.Class.Model
	}))
}
