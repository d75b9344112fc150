package parse

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/directive"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// directiveText is where the words of one directive stand: between two tokens.
type directiveText struct {
	open, close int
	attribute   bool
	on          front.Object // what a decl attribute stands on
}

func (p *parser) atDirective() bool {
	if p.kind != token.LBracket {
		return p.kind == token.DirectiveStart
	}
	texts, _ := p.directiveTexts()
	return len(texts) > 0
}

// directiveTexts finds the directives of the pragma or attribute at the cursor, and the token after them.
func (p *parser) directiveTexts() (texts []directiveText, end int) {
	end = p.after(p.at)
	if p.kind == token.DirectiveStart {
		return []directiveText{{open: p.at, close: end - 1}}, end
	}
	if p.peek(1) != token.LBracket || p.options.Directives != front.OpenMP {
		return nil, end
	}
	isOpenMP := false
	for at := p.at + 2; at < end; at++ {
		word := p.tokens[at].Text
		isOpenMP = isOpenMP || word == "omp"
		if isOpenMP && (word == "directive" || word == "decl") && p.kindAt(at+1) == token.LParen && p.closers[at+1] != 0 {
			if text := (directiveText{open: at + 1, close: p.after(at+1) - 1, attribute: true}); !p.listsDeclared(text) {
				texts = append(texts, text)
			}
			at = p.after(at+1) - 1
		}
	}
	return texts, end
}

// inside runs parse with the cursor at the first word of a directive, and puts the cursor back.
func (p *parser) inside(text directiveText, d *front.Directive, parse func(host)) {
	at, outer, m, closer := p.at, p.directive, p.mark(), p.tokens[text.close].Kind
	if closer != token.EOF {
		p.tokens[text.close].Kind = token.PragmaEnd
	}
	p.directive, p.peeked = d, nil
	p.seek(text.open + 1)
	parse(host{p, text.close})
	p.tokens[text.close].Kind, p.directive = closer, outer
	p.errors, p.doubts = m.errors, m.doubts
	p.mend(at)
}

func (p *parser) appliesToNextDeclaration(text directiveText) (applies bool) {
	p.inside(text, &front.Directive{}, func(h host) { applies = directive.AppliesToNextDeclaration(h, p.options.Directives) })
	return applies
}

func (p *parser) atDirectiveOnDeclaration() bool {
	texts, _ := p.directiveTexts()
	return p.appliesToNextDeclaration(texts[0])
}

func (p *parser) parseDirective(text directiveText, placement front.Placement, parent front.Object, decls []front.Object) *front.Directive {
	d := &front.Directive{Model: p.options.Directives, Placement: placement, Parent: parent, Attribute: text.attribute, Decls: decls}
	d.First = p.posAt(text.open)
	p.inside(text, d, func(h host) { directive.Parse(h, d, text.on) })
	if p.tokens[text.open].Text == "ompx" {
		// A vendor's own directives are not ours to judge.
		d.Faults = slices.DeleteFunc(d.Faults, func(fault front.Fault) bool { return fault.Kind == front.UnknownDirective })
	}
	if p.gathered.parsed == nil {
		p.gathered.parsed = map[*front.Directive]bool{}
	}
	p.gathered.parsed[d] = true
	p.matchRegion(d)
	return d
}

// directiveStatement parses the directives at the cursor and the statement that they apply to.
func (p *parser) directiveStatement(placement front.Placement) front.Stmt {
	texts, end := p.directiveTexts()
	p.seek(end)
	return p.nestDirectives(texts, placement)
}

func (p *parser) nestDirectives(texts []directiveText, placement front.Placement) front.Stmt {
	d := p.parseDirective(texts[0], placement, p.scope.parentObject(), nil)
	takesStatement := d.Association == front.OnBlock || d.Association == front.OnLoop
	switch {
	case len(texts) > 1 && takesStatement:
		d.Body = p.nestDirectives(texts[1:], front.AsStatement)
	case len(texts) > 1:
		rest := p.nestDirectives(texts[1:], placement)
		return &front.Block{Span: spanOf(d, rest), Stmts: []front.Stmt{d, rest}}
	case takesStatement && p.kind != token.RBrace && p.kind != token.EOF && p.kind != token.Else:
		d.Body = p.substatement()
	case d.Attribute:
		p.accept(token.Semicolon)
	}
	if d.Body != nil {
		d.Last = max(d.Last, d.Body.End())
	}
	return d
}

// waitingDirectives passes over the directives that apply to the next declaration.
func (p *parser) waitingDirectives() (waiting []directiveText) {
	for p.atDirective() && p.atDirectiveOnDeclaration() {
		texts, end := p.directiveTexts()
		waiting = append(waiting, texts...)
		p.seek(end)
	}
	return waiting
}

// onDeclared parses directives that waited for the latest declaration, with its parameters in scope.
func (p *parser) onDeclared(waiting []directiveText, placement front.Placement) (directives []*front.Directive) {
	outer, templated, declared := p.scope, p.templated, p.declared
	parent := outer.parentObject()
	if declared.scope != nil {
		p.scope = declared.scope
		p.scope.revealEarly()
		if f, isFunc := declared.objects[len(declared.objects)-1].(*front.Func); isFunc && funcOf(f).template != nil {
			p.templated, funcOf(f).directives = true, append(funcOf(f).directives, waiting...)
		}
	}
	for _, text := range waiting {
		directives = append(directives, p.parseDirective(text, placement, parent, declared.objects))
	}
	p.scope, p.templated, p.declared = outer, templated, declared
	return directives
}

// revealEarly lets a directive that stands before a function see its parameters.
func (s *scope) revealEarly() {
	for _, b := range s.few {
		b.at = 0
	}
	for _, b := range s.many {
		b.at = 0
	}
}

// directivesOnStatement parses directives in a block that apply to the declaration after them.
func (p *parser) directivesOnStatement(stmts []front.Stmt) []front.Stmt {
	waiting := p.waitingDirectives()
	var declaration front.Stmt
	if p.declared = (declaredNames{}); !p.atDirective() && p.startsDeclaration() {
		declaration = p.statement(front.InBlock)
	}
	for _, d := range p.onDeclared(waiting, front.InBlock) {
		stmts = append(stmts, d)
	}
	if declaration != nil {
		stmts = append(stmts, declaration)
	}
	return stmts
}

// declarativeDirectives parses directives in a namespace or class.
func (p *parser) declarativeDirectives() {
	placement := front.InNamespace
	if p.scope.home().kind == classScope {
		placement = front.InClass
	}
	if waiting := p.waitingDirectives(); waiting != nil {
		if !p.atDirective() && p.kind != token.RBrace && p.kind != token.EOF {
			p.recoveringDeclaration()
		}
		p.gathered.outside = append(p.gathered.outside, p.onDeclared(waiting, placement)...)
		return
	}
	texts, end := p.directiveTexts()
	p.seek(end)
	for _, text := range texts {
		p.gathered.outside = append(p.gathered.outside, p.parseDirective(text, placement, p.scope.parentObject(), nil))
	}
}

// matchRegion pairs an end directive with the latest begin directive of its name.
func (p *parser) matchRegion(d *front.Directive) {
	if d.Association == front.Begins {
		p.openRegions = append(p.openRegions, d)
	}
	if d.Association != front.Ends {
		return
	}
	for i, begin := range slices.Backward(p.openRegions) {
		if strings.TrimPrefix(begin.Name, "begin ") == strings.TrimPrefix(d.Name, "end ") && begin.Parent == d.Parent {
			begin.Match, d.Match = d, begin
			p.openRegions = slices.Delete(p.openRegions, i, i+1)
			return
		}
	}
}

func (p *parser) addToOpenRegions() {
	for _, begin := range p.openRegions {
		if begin.Pos().Instance() == p.instance && begin.Pos().Token() < p.at && !p.inModel() && begin.Placement >= front.InClass && p.replays == 0 {
			begin.Decls = append(begin.Decls, p.declared.objects...)
		}
	}
}

// instantiateDirectives gives an instance the directives that stand before its template.
func (p *parser) instantiateDirectives(f *front.Func) {
	info := funcOf(f)
	if info.source == nil || funcOf(info.source.pattern).directives == nil {
		return
	}
	placement := front.InNamespace
	if f.Class() != nil {
		placement = front.InClass
	}
	p.replay(site{at: p.end, instance: f.Pos.Instance(), scope: info.signature.scope}, func() {
		p.scope.revealEarly()
		for _, text := range funcOf(info.source.pattern).directives {
			p.gathered.outside = append(p.gathered.outside, p.parseDirective(text, placement, f.Parent, []front.Object{f}))
		}
	})
}
