package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/directive"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// listsDeclared reports whether a text is that of [[omp::decl(threadprivate)]] or the like.
// Such a directive is read as an attribute, once for each name that it stands on.
func (p *parser) listsDeclared(text directiveText) (lists bool) {
	if p.tokens[text.open-1].Text == "decl" {
		p.inside(text, &front.Directive{}, func(h host) { lists = directive.ListsDeclared(h) })
	}
	return lists
}

// declAttributes parses the decl attributes of what has just been declared.
func (p *parser) declAttributes(attrs ...[]*front.Attr) {
	if p.options.Directives != front.OpenMP || p.broken || p.instance != 0 || len(p.declared.objects) == 0 {
		return
	}
	object := p.declared.objects[len(p.declared.objects)-1]
	for _, attr := range slices.Concat(attrs...) {
		// After "using omp:" the name has no prefix.
		if attr.Name != "omp::decl" && attr.Name != "decl" || p.kindAt(attr.Last.Token()) != token.RParen {
			continue
		}
		text := directiveText{open: attr.First.Token(), close: attr.Last.Token(), attribute: true, on: object}
		for p.kindAt(text.open) != token.LParen {
			text.open++
		}
		if p.listsDeclared(text) {
			p.gathered.outside = append(p.gathered.outside, p.parseDirective(text, p.placementHere(), p.scope.parentObject(), nil))
		}
	}
}

func (p *parser) placementHere() front.Placement {
	switch p.scope.home().kind {
	case classScope:
		return front.InClass
	case blockScope:
		return front.InBlock
	}
	return front.InNamespace
}
