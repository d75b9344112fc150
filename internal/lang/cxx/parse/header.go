package parse

import (
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// header is template<parameters> with its requires-clause.
type header struct {
	params   []*templateParam
	scope    *scope
	outer    *header // the one written directly before it
	depth    int     // how many unbound headers are around it
	instance int
	end      int

	requiresAt   int
	requiresText string
	instantiates bool // it is the lone word of an explicit instantiation
}

type templateParam struct {
	header *header
	index  int
	name   string
	pos    front.Pos
	kind   argKind // noArg if that is not known
	isPack bool

	typ    *front.Type // of a value
	typeAt int
	// The default argument may stand in another declaration's header.
	defaultAt int
	defaultIn *header
	concept   *template
}

// key identifies the parameter by its place, as declarations of one template may name it differently.
func (t *templateParam) key(key []byte) []byte {
	key = strconv.AppendInt(append(key, '$'), int64(t.header.depth), 10)
	return strconv.AppendInt(append(key, '.'), int64(t.index), 10)
}

func (h *header) outermost() *header {
	for h.outer != nil {
		h = h.outer
	}
	return h
}

func (h *header) constrained() bool {
	for _, param := range h.params {
		if param.concept != nil {
			return true
		}
	}
	return h.requiresAt != 0
}

// key is equal for the headers of declarations of one template.
func (h *header) key() string {
	key := []byte(h.requiresText)
	for _, param := range h.params {
		key = strconv.AppendBool(append(key, '0'+byte(param.kind)), param.isPack)
		if param.typ != nil {
			key = typeKey(key, param.typ)
		}
		if param.concept != nil {
			key = append(key, param.concept.name...)
		}
	}
	return string(key)
}

// shareDefaults gives each of two declarations the default arguments of the other.
func (h *header) shareDefaults(other *header) {
	for i := range min(len(h.params), len(other.params)) {
		a, b := h.params[i], other.params[i]
		if a.defaultIn == nil {
			a.defaultAt, a.defaultIn = b.defaultAt, b.defaultIn
		}
		b.defaultAt, b.defaultIn = a.defaultAt, a.defaultIn
	}
}

// openHeader pushes the scope of a new header.
func (p *parser) openHeader(outer *header) *header {
	h := &header{outer: outer, instance: p.instance}
	for s := p.scope; s != nil; s = s.parent {
		if s.generic {
			h.depth++
		}
	}
	h.scope = p.push(templateScope)
	return h
}

// templateParams: "<" [parameter {, parameter}] ">" [requires constraint]
func (p *parser) templateParams(h *header) {
	outer := p.closing
	p.closing = byAngle
	p.nest()
	p.expect(token.Less, "'<'")
	for p.kind != token.Greater && p.kind != token.EOF {
		p.templated, h.scope.generic = true, true
		p.templateParam(h)
		if !p.accept(token.Comma) {
			break
		}
	}
	p.expect(token.Greater, "'>'")
	p.unnest()
	p.closing = outer
	if p.accept(token.Requires) {
		h.requiresAt = p.at
		p.constraint()
		h.requiresText = p.spelling(h.requiresAt)
	}
	h.end = p.at
}

// templateParam: (typename | class | concept | template<...> class | type) [...] [name] [= default]
func (p *parser) templateParam(h *header) {
	param := &templateParam{header: h, index: len(h.params), kind: typeArg}
	m := p.mark()
	switch {
	case p.kind == token.Template:
		p.next()
		p.templateParams(p.openHeader(nil))
		p.pop()
		p.next()
		param.kind = templateNameArg
	case (p.kind == token.Class || p.kind == token.Typename) && p.atTypeParam():
		p.next()
	case p.atConstrainedParam(param):
		p.name(typeOnly)
	default:
		param.kind, param.typeAt = valueArg, p.at
		s := p.specifiers(typeSpecifiers, nil)
		param.isPack = p.accept(token.Ellipsis)
		d := p.declarator(s.typeOr(p), mayBeNamed)
		param.typ, param.name, param.pos, param.isPack = d.typ, d.name.text, d.name.pos, param.isPack || d.isPack
	}
	if param.kind != valueArg {
		param.isPack, param.pos = p.accept(token.Ellipsis), p.pos()
		if p.kind == token.Ident {
			param.name = p.text()
			p.next()
		}
	}
	if p.accept(token.Assign) {
		param.defaultAt, param.defaultIn = p.at, h
		p.templateArgument()
	}
	p.forgive(m)
	p.packs.used = m.packs
	p.addParam(h, param)
}

func (p *parser) atTypeParam() bool {
	at := p.at + 1
	if p.kindAt(at) == token.Ident {
		at++
	}
	following := p.kindAt(at)
	return following == token.Comma || following == token.Greater || following == token.Assign || following == token.Ellipsis
}

// atConstrainedParam reports whether a concept starts the parameter, or a name that is not known and may be one.
func (p *parser) atConstrainedParam(param *templateParam) bool {
	if !p.startsName() {
		return false
	}
	n := p.peekName()
	switch following := p.kindAt(n.end); {
	case following == token.Auto || following == token.Star || following == token.Amp || following == token.Const || following == token.LParen:
		return false
	case n.found == nil || n.found == unknownName:
		param.kind = noArg
		return true
	case n.found.template == nil || n.found.template.kind != conceptTemplate:
		return false
	}
	if !n.hasArgs {
		param.concept = n.found.template
	}
	return true
}

// addParam declares a parameter that stands for whatever it will be bound to.
func (p *parser) addParam(h *header, param *templateParam) {
	h.params = append(h.params, param)
	arg := templateArg{kind: param.kind, typ: dependentOn(dependent{param: param})}
	switch param.kind {
	case valueArg:
		arg = templateArg{kind: valueArg, typ: param.typ, param: param, open: true}
	case templateNameArg:
		arg.template = &template{name: param.name, param: param}
	}
	if param.name != "" {
		b := bindingFor(param, arg)
		b.isOpenPack = param.isPack
		h.scope.add(b)
	}
}

// bindingFor returns what a parameter's name means when it stands for an argument.
func bindingFor(param *templateParam, arg templateArg) *binding {
	b := &binding{name: param.name, isOpenPack: arg.expands}
	entity := front.Entity{Name: param.name, Pos: param.pos}
	switch arg.kind {
	case typeArg:
		if param.kind == noArg && arg.typ.Kind == front.Unknown {
			b.vague = unknownType
		} else {
			b.object = &front.Typedef{Entity: entity, Type: arg.typ}
		}
	case valueArg:
		if f, isFunc := arg.object.(*front.Func); isFunc {
			b.funcs = []*front.Func{f}
		} else if v, isVar := arg.object.(*front.Var); isVar && arg.typ.IsReference() {
			b.object = v
		} else {
			entity.Impl, entity.Templated = arg.param, arg.open
			t := arg.typ.Unqualified()
			if hasPlaceholder(t) {
				t = dependentType
			}
			b.object = &front.Enumerator{Entity: entity, Type: t, Value: arg.value}
		}
	case templateNameArg:
		b.template = arg.template
	case packArg:
		b.isPack = true
		for _, element := range arg.pack {
			b.pack = append(b.pack, bindingFor(param, element))
		}
		if param.kind == typeArg {
			b.object = &front.Typedef{Entity: entity, Type: dependentType}
		}
	default:
		b.vague = dependentType
	}
	return b
}

// bind makes the scope in which the first parameters of a header stand for the arguments.
func bind(h *header, args []templateArg) *scope {
	s := &scope{kind: templateScope, parent: h.scope.parent}
	for i, param := range h.params[:min(len(args), len(h.params))] {
		if param.name != "" {
			s.add(bindingFor(param, args[i]))
		}
	}
	return s
}

// within is the site of a token that belongs to a header's template, with the parameters bound.
func (h *header) within(at int, args []templateArg) site {
	return site{at: at, instance: h.instance, scope: bind(h, args), templated: anyArg(args, templateArg.isDependent)}
}
