package directive

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// In [[omp::decl(threadprivate)]] int n; the declaration stands for the directive's list.

// ListsDeclared reports whether the directive at the host's position is one whose
// list a decl attribute leaves out. It consumes nothing.
func ListsDeclared(host Host) bool {
	p := &parser{Host: host, spec: grammar.Of(front.OpenMP)}
	leaf, _ := p.leafAt(0)
	return leaf != nil && leaf.Arg != nil && leaf.Arg.Form == grammar.NameList
}

// leftOutList returns the list that the attribute's declaration stands for, or nil if one is written.
func (p *parser) leftOutList() []front.Expr {
	if p.declared == nil || p.at(token.LParen) {
		return nil
	}
	item := &front.Ident{Typed: untyped(front.Span{First: p.Prev(), Last: p.Prev()}), Name: p.declared.Declared().Name, Object: p.declared}
	switch object := p.declared.(type) {
	case *front.Var:
		item.T, item.IsLValue = object.Type.NonReference(), true
	case *front.Func:
		item.T, item.IsLValue = object.Type, true
	}
	return []front.Expr{item}
}

// completeList gives the declaration to a directive that has no list yet.
func (p *parser) completeList(d *front.Directive) {
	if p.declared == nil || d.Arg != nil || d.Clause("enter", "to", "link", "local") != nil {
		return
	}
	list := &front.Clause{Span: front.Span{First: d.NamePos, Last: d.NamePos}, Name: d.Name, Written: d.Name, Items: p.leftOutList()}
	if d.Name == "declare target" && len(d.Clauses) > 0 {
		list.Name, list.Written = "enter", "enter"
		d.Clauses = append(d.Clauses, list)
	} else {
		d.Arg = list
	}
}
