package parse

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

func (p *parser) atAttribute() bool {
	switch p.kind {
	case token.Attribute, token.Declspec, token.Alignas, token.GPUAttr, token.Ignored, token.Noreturn:
		return true
	case token.LBracket:
		return p.peek(1) == token.LBracket
	}
	return false
}

// attributes appends the attributes at the cursor, in any spelling.
func (p *parser) attributes(attrs []*front.Attr) []*front.Attr {
	for p.atAttribute() {
		first := p.at
		switch p.kind {
		case token.Ignored:
			p.next()
		case token.GPUAttr, token.Alignas, token.Noreturn:
			name := strings.ToLower(strings.Trim(p.text(), "_"))
			p.next()
			attr := &front.Attr{Name: name}
			if p.kind == token.LParen && hasExpressionArgs(name) {
				attr.Args = p.attributeArgs()
			}
			attr.Span = p.span(first)
			attrs = append(attrs, attr)
		case token.Declspec:
			p.next()
			attrs = p.attributeList(attrs, p.at+1, p.after(p.at))
		case token.Attribute:
			p.next()
			attrs = p.attributeList(attrs, p.at+2, p.after(p.at))
		default:
			attrs = p.attributeList(attrs, p.at+2, p.after(p.at))
		}
	}
	return attrs
}

// attributeList reads the attributes from one token up to another, and goes on there.
func (p *parser) attributeList(attrs []*front.Attr, from, end int) []*front.Attr {
	for p.seek(min(from, end)); p.at < end && p.kind != token.EOF; {
		if !p.kind.IsWord() {
			p.skipGroup()
			continue
		}
		first := p.at
		attr := &front.Attr{Name: strings.Trim(p.text(), "_")}
		if p.next(); p.accept(token.Scope) {
			vendor := attr.Name
			if attr.Name = strings.Trim(p.text(), "_"); vendor != "gnu" && vendor != "clang" {
				attr.Name = vendor + "::" + attr.Name
			}
			p.next()
		}
		if p.kind == token.LParen && hasExpressionArgs(attr.Name) {
			attr.Args = p.attributeArgs()
		} else if p.kind == token.LParen {
			p.skipGroup()
		}
		attr.Span = p.span(first)
		attrs = append(attrs, attr)
	}
	p.seek(end)
	return attrs
}

func hasExpressionArgs(name string) bool {
	switch name {
	case "launch_bounds", "align", "aligned", "alignas", "builtin_align", "cluster_dims", "maxnreg", "block_size",
		"amdgpu_flat_work_group_size", "amdgpu_waves_per_eu", "local_maxnreg":
		return true
	}
	return strings.HasPrefix(name, "hpcvet::")
}

func (p *parser) attributeArgs() (args []front.Expr) {
	m := p.mark()
	if !p.try(asArguments, func() bool { args = p.arguments(); return p.errors == m.errors }) {
		p.skipGroup()
		args = []front.Expr{&front.Opaque{Typed: typed(p.span(m.at), unknownType)}}
	}
	p.forgive(m)
	return args
}

func hasAttr(attrs []*front.Attr, names ...string) bool {
	for _, attr := range attrs {
		for _, name := range names {
			if attr.Name == name {
				return true
			}
		}
	}
	return false
}
