package parse

import (
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

type templateKind uint8

const (
	classTemplate templateKind = iota
	aliasTemplate
	variableTemplate
	conceptTemplate
	functionTemplate
)

type template struct {
	front.Entity
	kind     templateKind
	name     string
	model    bool
	param    *templateParam // if it is a template template parameter
	primary  *variant
	partials []*variant
	guides   []guide
	// hasExplicit is set if some arguments have a definition of their own.
	hasExplicit bool
	instances   map[string]instantiation

	builtin func(p *parser, args []templateArg, at front.Pos) *front.Type

	// Of a function template:
	pattern    *front.Func
	definition *variant
	lambda     bool
	aliasEnd   int // the token after the type of an alias
}

// variant is one declaration from which instances are made: the primary one, or a partial specialization.
type variant struct {
	template *template
	header   *header
	from     site // the text that is replayed
	defined  bool
	args     []templateArg // of a partial specialization, as written
	argsAt   int

	// Of a class template:
	head    classHead
	pattern *front.Class
	outside map[string][]*header // definitions of members outside the class, by their key
}

// instantiation is the result of binding a template's parameters.
type instantiation struct {
	object  front.Object
	typ     *front.Type
	outcome front.Answer
}

func (t *template) key(key []byte) []byte {
	if t.param != nil {
		return t.param.key(key)
	}
	return strconv.AppendUint(append(key, '#'), uint64(t.Pos), 10)
}

// templateDeclaration: template [<parameters>] declaration
func (p *parser) templateDeclaration(outer *header) {
	p.next()
	scope, templated := p.scope, p.templated
	h := p.openHeader(outer)
	if h.instantiates = p.kind != token.Less; !h.instantiates {
		p.templateParams(h)
	}
	p.declaration(h)
	p.scope, p.templated = scope, templated
}

func (p *parser) newTemplate(kind templateKind, name string, pos front.Pos, home *scope, h *header) *template {
	t := &template{Entity: p.entity(name, pos, home), kind: kind, name: name, model: p.inModel()}
	t.primary = &variant{template: t, header: h}
	return t
}

func (p *parser) declareTemplate(kind templateKind, name string, pos front.Pos, h *header) *template {
	home := p.scope.home()
	t := p.newTemplate(kind, name, pos, home, h)
	p.define(home, name, pos).template = t
	return t
}

// partialFor returns the partial specialization that is written with these arguments and, if given, this header.
func (t *template) partialFor(args []templateArg, h *header) *variant {
	key := string(argsKey(nil, args))
	for _, v := range t.partials {
		if string(argsKey(nil, v.args)) == key && (h == nil || h.key() == v.header.key()) {
			return v
		}
	}
	return nil
}

func (p *parser) addPartial(t *template, n *name, h *header) *variant {
	v := t.partialFor(n.args, h)
	if v == nil {
		v = &variant{template: t}
		t.partials = append(t.partials, v)
	}
	if !v.defined {
		v.header, v.args, v.argsAt = h, n.args, n.argsAt
	}
	return v
}

// classTemplate declares a class template, a specialization or an explicit instantiation.
func (p *parser) classTemplate(s *specifiers, head *classHead, h *header) *front.Type {
	outer, n := p.scope, &head.name
	defer func() { p.scope = outer }()
	if n.qualified {
		p.enterQualifier(n)
	}
	own := p.ownHeader(h, n)
	generic := own != nil && len(own.params) > 0
	p.registerOutside(h, n)
	switch {
	case n.hasArgs && (n.found == nil || n.found.template == nil || n.found.template.primary == nil):
	case n.hasArgs && generic:
		p.classVariant(p.addPartial(n.found.template, n, own), head)
		return dependentType
	case n.hasArgs:
		if t := p.typeNamed(n); t.Kind == front.Record {
			p.explicitClass(t.Class, head, own)
			return t
		}
	case generic:
		p.classVariant(p.primaryClass(head, own), head)
		return dependentType
	default:
		p.scope = outer
		s.tag = p.declareClass(head)
		return typeOfObject(s.tag)
	}
	if head.defining {
		p.skipClassDefinition()
	}
	return unknownType
}

func (p *parser) primaryClass(head *classHead, h *header) *variant {
	n := &head.name
	home := p.tagHome(n)
	b := home.own(n.text)
	if home.kind == namespaceScope && !head.defining {
		b = p.inNamespace(home, n.text)
	}
	if b == nil || b.template == nil || b.template.kind != classTemplate || head.defining && b.template.model != p.inModel() {
		t := p.newTemplate(classTemplate, n.text, n.pos, home, h)
		p.define(home, n.text, n.pos).template = t
		return t.primary
	}
	v := b.template.primary
	v.header.shareDefaults(h)
	if head.defining && !v.defined {
		v.header = h
	}
	return v
}

func (p *parser) classVariant(v *variant, head *classHead) {
	if !head.defining {
		return
	}
	v.defined, v.from, v.head = true, p.here(), *head
	v.pattern = p.newClass(head.name.text, head.name.pos, p.tagHome(&head.name))
	head.describe(v.pattern)
	classOf(v.pattern).variant = v
	p.defineClass(v.pattern, p.instance != 0 || p.origin(p.at) > front.ProjectHeader)
}

func (p *parser) explicitClass(class *front.Class, head *classHead, own *header) {
	info := classOf(class)
	if own == nil && !head.defining {
		if p.completeClass(class) {
			p.gathered.roots = append(p.gathered.roots, class.Methods...)
		}
		return
	}
	if class.Defined {
		if head.defining {
			p.skipClassDefinition()
		}
		return
	}
	info.explicit, info.template.hasExplicit = true, true
	class.Pos, class.Model = head.name.pos, p.inModel()
	if head.defining {
		head.describe(class)
		p.defineClass(class, p.inModel())
	}
}

// variableTemplate declares a variable template or its specialization, and reports whether it was one.
func (p *parser) variableTemplate(s *specifiers, d *declarator, h *header) bool {
	n := &d.name
	own := p.ownHeader(h, n)
	p.registerOutside(h, n)
	var v *variant
	switch {
	case n.hasArgs && n.found != nil && n.found.template != nil && n.found.template.primary != nil:
		if own != nil {
			v = p.addPartial(n.found.template, n, own)
		}
	case n.hasArgs:
	case own == nil || len(own.params) == 0:
		return false
	case n.qualified && n.found != nil && n.found.template != nil:
		v = n.found.template.primary
		v.header = own
	default:
		v = p.declareTemplate(variableTemplate, n.text, n.pos, own).primary
	}
	if v != nil {
		v.defined, v.from = true, site{at: s.first}
	}
	p.skipInitialiser()
	return true
}

// isDefinedAround reports whether t is an alias whose type holds the token. Its name means something else there.
func (t *template) isDefinedAround(at int) bool {
	return t != nil && at <= t.aliasEnd && t.primary.from.at <= at
}
