package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// guide says how a constructor's arguments decide a class template's own.
type guide struct {
	header   *header // nil if it is no template
	params   []*front.Var
	function *front.Type
	resultAt int // 0 for a constructor, whose class's parameters are deduced
}

// deductionGuide parses name(parameters) -> type; and reports whether that stands at the cursor.
func (p *parser) deductionGuide(h *header) bool {
	at := p.at
	for kind := p.kindAt(at); kind == token.Explicit || kind == token.GPUAttr; kind = p.kindAt(at) {
		if at++; p.kindAt(at) == token.LParen {
			at = p.after(at)
		}
	}
	if p.kindAt(at) != token.Ident || p.kindAt(at+1) != token.LParen || p.kindAt(p.after(at+1)) != token.Arrow {
		return false
	}
	b := p.scope.home().own(p.tokens[at].Text)
	if b == nil || b.template == nil || b.template.kind != classTemplate || b.object != nil {
		return false
	}
	p.seek(at + 1)
	sig := p.parameters()
	p.next()
	g := guide{header: h, params: sig.params, function: sig.functionType(unknownType), resultAt: p.at}
	if h == nil {
		g.function.Elem = p.typeName()
	}
	b.template.guides = append(b.template.guides, g)
	p.skipDeclaration()
	return true
}

// deduceClass deduces a class template's arguments from those of its constructor.
func (p *parser) deduceClass(t *template, init initializer) *front.Type {
	if dependentArgs(init.args) {
		return dependentType
	}
	if len(init.args) == 1 {
		if given := init.args[0].Type(); given.Kind == front.Record && classOf(given.Class).template == t {
			return given.Unqualified()
		}
	}
	if t.kind != classTemplate || t.primary.pattern == nil || !p.completeClass(t.primary.pattern) {
		return unknownType
	}
	pattern := t.primary.pattern
	if guided := p.agreedResult(t, t.guides, init); guided != nil {
		return guided
	}
	var implied []guide
	for _, f := range pattern.Methods {
		if f.Kind == front.Constructor && funcOf(f).template == nil {
			implied = append(implied, guide{header: t.primary.header, params: f.Params, function: f.Type})
		}
	}
	if len(init.args) == 0 {
		implied = append(implied, guide{header: t.primary.header, function: &front.Type{}})
	}
	if deduced := p.agreedResult(t, implied, init); deduced != nil {
		return deduced
	}
	return unknownType
}

// agreedResult returns what the guides that fit give: nil if none fits, Unknown if they disagree.
func (p *parser) agreedResult(t *template, guides []guide, init initializer) (result *front.Type) {
	for _, g := range guides {
		if !takes(&front.Func{Type: g.function, Params: g.params}, len(init.args)) {
			continue
		}
		if deduced := p.follow(t, g, init); deduced != nil && result != nil && !sameType(result, deduced) {
			return unknownType
		} else if deduced != nil {
			result = deduced
		}
	}
	return result
}

func (p *parser) follow(t *template, g guide, init initializer) (result *front.Type) {
	for i, param := range g.function.Params[:min(len(init.args), len(g.function.Params))] {
		if p.conversion(init.args[i], param, true).rank == impossible && !isDependent(param) {
			return nil
		}
	}
	if g.header == nil {
		return g.function.Elem
	}
	d := p.newDeduction(g.header)
	if !d.call(g.function.Params, init.args) || d.finish() == front.No {
		return nil
	}
	if g.resultAt == 0 {
		return p.classInstance(t, d.args, init.span.First)
	}
	if p.replay(g.header.within(g.resultAt, d.args), func() { result = p.typeName() }) == front.No {
		return nil
	}
	return result
}
