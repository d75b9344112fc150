package parse

import (
	"slices"
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/token"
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

// patternsAround lists the class templates, as written, that a qualified name lies in, innermost first.
func patternsAround(n *name) (patterns []*variant) {
	if n.in == nil {
		return nil
	}
	for class := n.in.class(); class != nil; class = class.Class() {
		if v := classOf(class).variant; v != nil && v.pattern == class {
			patterns = append(patterns, v)
		}
	}
	return patterns
}

// ownHeader returns the header that belongs to the declared name itself, rather than to its classes.
func (p *parser) ownHeader(h *header, n *name) *header {
	headers := 0
	for each := h; each != nil && !each.instantiates; each = each.outer {
		headers++
	}
	if headers <= len(patternsAround(n)) {
		return nil
	}
	return h
}

// registerOutside remembers a definition of a class template's member, for its instances to replay.
func (p *parser) registerOutside(h *header, n *name) {
	patterns := patternsAround(n)
	if h == nil || len(patterns) == 0 {
		return
	}
	v := patterns[len(patterns)-1]
	if v.outside == nil {
		v.outside = map[string][]*header{}
	}
	v.outside[n.key()] = append(v.outside[n.key()], h.outermost())
}

// attachDefinitions replays, for an instance, the definitions outside the class of the members with a key.
func (p *parser) attachDefinitions(class *front.Class, key string) {
	if outer := class.Class(); outer != nil {
		p.attachDefinitions(outer, key)
	}
	info := classOf(class)
	if info.variant == nil || class.Templated {
		return
	}
	for _, h := range info.variant.outside[key] {
		if info.attached[h.end] {
			continue
		}
		if info.attached == nil {
			info.attached = map[int]bool{}
		}
		info.attached[h.end] = true
		from := h.within(h.end, info.bound)
		from.instance = class.Pos.Instance()
		p.replay(from, func() { p.declaration(nil) })
	}
}

// patternNamed returns the class as written that a dependent qualifier of a declarator means, or nil.
func (p *parser) patternNamed(t *front.Type) *front.Class {
	var class *front.Class
	switch form := formOf(t); {
	case form.template != nil && form.template.primary != nil:
		class = form.template.primary.pattern
		if v := form.template.partialFor(form.args, nil); v != nil {
			class = v.pattern
		}
	case form.outer != nil:
		if outer := p.patternNamed(form.outer); outer != nil {
			if b := classOf(outer).scope.own(form.member); b != nil && b.object != nil {
				class, _ = b.object.(*front.Class)
			} else if b != nil && b.template != nil {
				class = b.template.primary.pattern
			}
		}
	}
	if class == nil || !p.completeClass(class) {
		return nil
	}
	return class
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
		p.skipClassDefinitionIf(head.defining)
		return
	}
	info.explicit, info.template.hasExplicit = true, true
	class.Pos, class.Model = head.name.pos, p.inModel()
	if head.defining {
		head.describe(class)
		p.defineClass(class, p.inModel())
	}
}

func (p *parser) skipClassDefinitionIf(defining bool) {
	if defining {
		p.skipClassDefinition()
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

// functionTemplate declares a function template, and returns its pattern.
func (p *parser) functionTemplate(f *front.Func, s *specifiers, d *declarator, home *scope, h *header) *front.Func {
	t := p.makeTemplate(f, home, h, s.first)
	pattern := p.declareFunc(f, d, home)
	first := funcOf(pattern).template
	first.primary.header.shareDefaults(h)
	if f.Decls[0].Definition && first.definition == nil {
		first.definition = t.primary
	}
	return pattern
}

func (p *parser) makeTemplate(f *front.Func, home *scope, h *header, first int) *template {
	t := p.newTemplate(functionTemplate, f.Name, f.Pos, home, h)
	t.pattern, t.primary.from = f, site{at: first}
	f.Templated, funcOf(f).template = true, t
	return t
}

func sameTemplateHead(a, b *front.Func) bool {
	x, y := funcOf(a).template, funcOf(b).template
	if x == nil || y == nil {
		return x == y
	}
	return x.primary.header.key() == y.primary.header.key()
}

// functionSpecialization finds the instance that an explicit specialization or instantiation names.
func (p *parser) functionSpecialization(f *front.Func, d *declarator, home *scope, h *header) *front.Func {
	var funcs []*front.Func
	if b := p.lookupIn(home, d.name.key(), anyName); b != nil {
		funcs = b.funcs
	}
	if !d.name.hasArgs {
		member := slices.IndexFunc(funcs, func(other *front.Func) bool { return funcOf(other).template == nil && sameSignature(other, f) })
		if member >= 0 && home.kind == classScope {
			return p.specializeFunc(funcs[member], f, h)
		}
	}
	templates := slices.DeleteFunc(slices.Clone(funcs), func(other *front.Func) bool { return funcOf(other).template == nil })
	if p.gpu && f.Written != front.NoSpace && slices.ContainsFunc(templates, func(other *front.Func) bool { return other.Written == f.Written }) {
		templates = slices.DeleteFunc(templates, func(other *front.Func) bool { return other.Written != f.Written })
	}
	if instance := p.overloadOfType(templates, d.name.args, f.Type, f.Pos); instance != nil {
		return p.specializeFunc(instance, f, h)
	}
	for _, other := range templates {
		funcOf(other).template.hasExplicit = true
	}
	if f.Decls[0].Definition {
		p.publish(f)
	}
	return f
}

func (p *parser) specializeFunc(instance, f *front.Func, h *header) *front.Func {
	if h == nil || h.instantiates {
		p.gathered.roots = append(p.gathered.roots, instance)
		return instance
	}
	info := funcOf(instance)
	if !info.explicit {
		info.explicit, info.body, instance.Defined = true, nil, false
		instance.Pos, instance.Model, instance.Deleted, instance.Inline = f.Pos, f.Model, f.Deleted, f.Inline
		if f.Written != front.NoSpace {
			instance.Attrs = nil
		}
		instance.Decls = nil
	}
	p.mergeFunc(instance, f)
	p.publish(instance)
	return instance
}
