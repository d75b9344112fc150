package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// namespace: [inline] namespace [name {:: name}] "{" declarations "}" | namespace name = name ;
func (p *parser) namespace() {
	inline := p.accept(token.Inline)
	p.next()
	p.attributes(nil)
	if p.kind == token.Ident && p.peek(1) == token.Assign {
		p.namespaceAlias()
		return
	}
	outer := p.scope
	if p.kind != token.Ident {
		p.openNamespace("", true)
	}
	for p.kind == token.Ident {
		p.openNamespace(p.text(), inline)
		if p.next(); !p.accept(token.Scope) {
			break
		}
		inline = p.accept(token.Inline)
	}
	p.afterDeclarator(&declarator{})
	if p.kind != token.LBrace {
		p.fail("'{'")
	}
	p.members()
	p.scope = outer
}

func (p *parser) openNamespace(name string, inline bool) {
	outer := p.scope.nearest(namespaceScope)
	key := name
	if name == "" {
		key = "(unnamed)"
	}
	if namespace, exists := p.inNamespace(outer, key).object.(*front.Namespace); exists {
		p.scope = namespace.Impl.(*scope)
		return
	}
	namespace := &front.Namespace{Entity: p.entity(name, p.pos(), outer)}
	p.scope = &scope{kind: namespaceScope, parent: outer, owner: namespace, path: key}
	if outer.path != "" {
		p.scope.path = outer.path + "::" + key
	}
	namespace.Impl = p.scope
	p.define(outer, key, namespace.Pos).object = namespace
	if inline {
		outer.usings = append(outer.usings, using{scope: p.scope})
	}
}

func (p *parser) namespaceAlias() {
	alias, pos := p.text(), p.pos()
	p.seek(p.at + 2)
	target := p.namespaceName()
	if b := p.define(p.scope.home(), alias, pos); target != nil {
		b.object = target
	} else {
		b.vague = unknownType
	}
	p.expect(token.Semicolon, "';'")
}

func (p *parser) namespaceName() *front.Namespace {
	n := p.name(unsettled)
	if !n.qualified && !p.broken {
		n.found = p.lookup(n.text, scopeName)
	}
	if n.found == nil {
		return nil
	}
	namespace, _ := n.found.object.(*front.Namespace)
	return namespace
}

// usingDeclaration: using (namespace name | enum name | name = type | [typename] name {, name}) ;
func (p *parser) usingDeclaration(h *header) {
	p.next()
	home := p.scope.home()
	switch {
	case p.accept(token.Namespace):
		if namespace := p.namespaceName(); namespace != nil {
			nominated := namespace.Impl.(*scope)
			if !slices.ContainsFunc(home.usings, func(u using) bool { return u.scope == nominated }) {
				home.usings = append(home.usings, using{nominated, p.visibleFrom(p.pos())})
			}
		}
	case p.accept(token.Enum):
		if t := p.typeName(); t.Kind == front.Enumeration {
			for _, enumerator := range enumOf(t.Enum).enumerators {
				p.define(home, enumerator.Name, p.pos()).object = enumerator
			}
		}
	case p.kind == token.Ident && p.peek(1) != token.Scope && p.peek(1) != token.Less:
		p.aliasDeclaration(h)
	default:
		for more := true; more; more = p.accept(token.Comma) {
			for _, n := range expand(p, nil, p.usedName, func(n name) name { return n }) {
				p.introduce(home, &n)
			}
		}
	}
	p.expect(token.Semicolon, "';'")
}

func (p *parser) usedName() (name, bool) {
	p.accept(token.Typename)
	return p.name(typeOnly), p.accept(token.Ellipsis)
}

// introduce declares in a scope what a qualified name means.
func (p *parser) introduce(home *scope, n *name) {
	class := home.class()
	switch {
	case p.broken:
	case class != nil && (n.text == n.previous || n.in != nil && n.in.class() != nil && n.in.class().Name == n.text):
		if n.in != nil && n.in.class() != nil {
			classOf(class).inheritsFrom = append(classOf(class).inheritsFrom, n.in.class())
		}
	case n.found == nil:
		if b := home.own(n.key()); b == nil || b.empty() {
			p.define(home, n.key(), n.pos).vague = unknownType
		}
	case n.found.funcs != nil:
		for _, f := range n.found.funcs {
			if b := home.own(n.key()); b == nil || !slices.Contains(b.funcs, f) {
				p.addFunc(home, n.key(), f, n.pos)
			}
		}
	default:
		meaning := *n.found
		if own := home.own(n.key()); own == nil || own.funcs == nil {
			b := p.define(home, n.key(), n.pos)
			b.object, b.template, b.vague = meaning.object, meaning.template, meaning.vague
		}
	}
}

func (p *parser) aliasDeclaration(h *header) {
	alias, pos := p.text(), p.pos()
	p.next()
	attrs := p.attributes(nil)
	p.expect(token.Assign, "'='")
	if h == nil {
		p.declareTypedef(alias, pos, p.typeName(), attrs)
		return
	}
	t := p.declareTemplate(aliasTemplate, alias, pos, h)
	t.primary.from = p.here()
	for p.kind != token.Semicolon && p.kind != token.EOF && p.kind != token.RBrace {
		p.skipGroup()
	}
	t.aliasEnd = p.at
}
