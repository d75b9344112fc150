package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// frame is a construct or directive whose statements are being read.
type frame struct {
	stmt      front.Stmt
	name      string
	closers   []string // the keywords that end its present block
	label     string   // of the statement that ends a do loop
	loop      bool
	directive *front.Directive
}

// closesConstruct reports whether a statement ends a block of statements.
func closesConstruct(key string) bool {
	switch key {
	case "enddo", "endif", "else", "elseif", "endselect", "case", "casedefault", "typeis", "classis", "classdefault", "rank", "rankdefault",
		"endwhere", "elsewhere", "endforall", "endassociate", "endblock", "endcritical", "endteam":
		return true
	}
	return false
}

// readBody makes the second pass over one unit.
func (p *parser) readBody(b *body) {
	p.body, p.scope, p.next = b, b.scope, b.first
	if p.shared {
		p.readDeclarative(b)
		return
	}
	block := p.block()
	for _, jump := range b.jumps {
		jump.Target = b.labels[jump.Name]
	}
	p.reportPairing(b)
	if f := b.fn; f != nil && f.Defined {
		block.First, block.Last = min(block.First, f.Decls[0].Last), p.begin().first
		if p.next < len(p.source.Statements) {
			block.Last = p.whole().Last
		}
		f.Body = block
		p.unit.Stats.Bodies++
		p.unit.Stats.RecoveredBodies += int(truth(b.recovered))
	}
}

// readDeclarative reads only the directives that may say something about a unit's interface.
func (p *parser) readDeclarative(b *body) {
	for ; p.next < b.executable; p.next = max(p.next+1, int(p.skip[p.next])) {
		if p.source.Statements[p.next].Kind != scan.Directive {
			continue
		}
		switch p.begin(); p.word() {
		case "declare", "declare_target", "declare_reduction", "threadprivate", "groupprivate", "requires", "routine":
			if d := p.directiveHeader(); b.module != nil {
				b.module.directives = append(b.module.directives, d)
			}
		}
	}
}

// block reads statements up to one that an open construct is waiting for, which it does not consume.
func (p *parser) block() *front.Block {
	p.enter()
	defer p.leave()
	b := p.body
	block := &front.Block{}
	for b.endLabel == "" {
		for p.next < b.end && p.skip[p.next] != 0 {
			p.next = int(p.skip[p.next])
		}
		s := p.begin()
		if p.next >= b.end || p.isAwaited(s) {
			if s.label != "" && b.labels[s.label] == nil { // a jump to it goes to the end of this block
				span := front.Span{First: s.first, Last: s.first}
				block.Stmts = append(block.Stmts, p.labelled(s, &front.Empty{Span: span}))
			}
			break
		}
		block.Stmts = p.appendStatement(block.Stmts, s)
	}
	if n := len(block.Stmts); n > 0 {
		block.Span = front.Span{First: block.Stmts[0].Pos(), Last: block.Stmts[n-1].End()}
	} else {
		// The end of the statement before is a token that nothing else covers.
		end := p.posOf(int(p.source.Statements[max(min(p.next, len(p.skip))-1, 0)].End))
		block.Span = front.Span{First: end, Last: end}
	}
	return block
}

// isAwaited reports whether a statement belongs to an open construct rather than to the block inside that.
func (p *parser) isAwaited(s statement) bool {
	if s.key == keyDirective {
		return p.endsOpenDirective()
	}
	return closesConstruct(s.key) && slices.ContainsFunc(p.body.frames, func(f *frame) bool { return slices.Contains(f.closers, s.key) })
}

// appendStatement reads and consumes one statement or construct.
func (p *parser) appendStatement(stmts []front.Stmt, s statement) []front.Stmt {
	b := p.body
	if s.key == keyDirective {
		return p.appendDirective(stmts)
	}
	stmt := p.statement(s)
	if s.label != "" {
		if stmt == nil {
			stmt = &front.Empty{Span: front.Span{First: s.first, Last: s.first}}
		}
		if stmt = p.labelled(s, stmt); b.awaitsLabel(s.label) {
			b.endLabel = s.label
		}
	}
	if stmt == nil {
		return stmts
	}
	return append(stmts, stmt)
}

func (b *body) awaitsLabel(label string) bool {
	return slices.ContainsFunc(b.frames, func(f *frame) bool { return f.label == label })
}

func (p *parser) labelled(s statement, stmt front.Stmt) front.Stmt {
	label := &front.Label{Span: front.Span{First: s.first, Last: stmt.End()}, Name: s.label, Body: stmt}
	if p.body.labels == nil {
		p.body.labels = map[string]*front.Label{}
	}
	p.body.labels[s.label] = label
	return label
}

// nested reads a block of a construct.
func (p *parser) nested(f *frame, closers ...string) *front.Block {
	b := p.body
	f.closers, b.frames = closers, append(b.frames, f)
	block := p.block()
	b.frames = b.frames[:len(b.frames)-1]
	return block
}

// closer begins the next statement if it has one of the keywords.
func (p *parser) closer(keys ...string) (key string, ok bool) {
	if p.body.endLabel != "" || p.next >= p.body.end {
		return "", false
	}
	key = p.begin().key
	return key, slices.Contains(keys, key)
}

// end consumes a construct's end statement, and returns the construct's last position.
func (p *parser) end(key string, first front.Pos, last *front.Block) front.Pos {
	if _, ok := p.closer(key); !ok {
		p.recovered(front.Skip{Pos: first, Cause: "a construct lacks its '" + key + "'"})
		return max(first, last.Last)
	}
	p.skipRest()
	end, _ := p.finish()
	return end
}

// statement reads and consumes a statement, or a construct with all its blocks. It returns nil for one that does nothing.
func (p *parser) statement(s statement) front.Stmt {
	b := p.body
	if s.label != "" {
		s.first = s.first.Step(1)
	}
	b.executes = b.executes || isExecutable(s.key)
	switch s.key {
	case "if":
		return p.ifStatement(s)
	case "do", "dowhile", "doconcurrent":
		return p.doConstruct(s)
	case "selectcase", "selecttype", "selectrank":
		return p.selectConstruct(s)
	case "where":
		return p.whereConstruct(s)
	case "forall":
		return p.forall(s)
	case "associate", "block", "critical", "changeteam":
		return p.scopedConstruct(s)
	case keyKernel:
		return p.kernelLoop(s)
	case "format", keyAdvice:
		p.next++
		return nil
	case "entry":
		f, span := b.entries[p.next], p.whole()
		if p.next++; f == nil {
			return nil
		}
		return &front.Entry{Span: span, Func: f}
	case "include", keyTemplate:
		return p.unread(s)
	case "data", "namelist":
		p.specificationStatement(s)
		return nil
	}
	return p.finished(s, p.simple(s))
}

// unread stands for a file that is missing, or for what a template engine will write.
func (p *parser) unread(s statement) front.Stmt {
	span := p.whole()
	declares := p.next < p.body.executable && !p.body.executes
	modelled := s.key == "include" && scan.ModuleOfHeader(unquote(p.tokens[p.at].Text+" ")) != ""
	if p.next++; declares || modelled {
		return nil
	}
	cause := "an included file is missing"
	if s.key == keyTemplate {
		cause = "a line of a template"
	}
	p.body.unclear = true
	p.unit.Stats.Skipped = append(p.unit.Stats.Skipped, front.Skip{Pos: s.first, Cause: cause})
	return &front.BadStmt{Span: span}
}

// finished consumes the current statement, and returns stmt if all of it could be read.
func (p *parser) finished(s statement, stmt front.Stmt) front.Stmt {
	if last, ok := p.finish(); !ok {
		return &front.BadStmt{Span: front.Span{First: min(s.first, last), Last: last}}
	}
	return stmt
}

// condition = "(" expression ")"
func (p *parser) condition() front.Expr {
	p.expect(scan.LParen)
	cond := p.expr()
	p.expect(scan.RParen)
	return cond
}

// opens reports whether the statement is parentheses and then perhaps one word, after which a block starts.
func (p *parser) opens(word string) bool {
	after := scan.SkipParentheses(p.tokens, p.at)
	if word == "" {
		return p.tokens[after].Kind == scan.EOS
	}
	return p.tokens[after].Text == word && p.tokens[after+1].Kind == scan.EOS
}

func (p *parser) ifStatement(s statement) front.Stmt {
	if !p.opens("then") {
		return p.finished(s, p.logicalIf(s))
	}
	first := &front.If{Span: front.Span{First: s.first}}
	f := &frame{stmt: first, name: s.name}
	arms := []*front.If{first}
	var last *front.Block
	for arm := first; ; {
		arm.Cond = p.condition()
		p.acceptWord("then")
		p.accept(scan.Name)
		p.finish()
		last = p.nested(f, "endif", "else", "elseif")
		arm.Then = last
		key, _ := p.closer()
		if key == "else" {
			p.accept(scan.Name)
			p.finish()
			last = p.nested(f, "endif")
			arm.Else = last
		}
		if key != "elseif" {
			break
		}
		if p.depth+len(arms) > token.MaxNesting { // the chain becomes a tree as deep as it is long
			p.exceed("the depth of nesting", token.MaxNesting)
		}
		next := &front.If{Span: p.whole()}
		arm.Else, arm, arms = next, next, append(arms, next)
	}
	end := p.end("endif", s.first, last)
	for _, arm := range arms {
		arm.Last = max(end, arm.First)
	}
	return first
}

func (p *parser) doConstruct(s statement) front.Stmt {
	f := &frame{name: s.name, loop: true}
	if s.key == "do" && p.is(scan.Integer) {
		f.label = p.label()
	}
	p.accept(scan.Comma)
	outer := p.scope
	var span *front.Span
	var body **front.Block
	switch word := p.word(); {
	case s.key == "doconcurrent" || word == "concurrent" && p.peek(1).Kind == scan.LParen:
		p.acceptWord("concurrent")
		loop := p.concurrentHeader()
		f.stmt, span, body = loop, &loop.Span, &loop.Body
	case s.key == "dowhile" || word == "while" && p.peek(1).Kind == scan.LParen || p.is(scan.EOS):
		loop := &front.DoWhile{}
		if p.acceptWord("while"); !p.is(scan.EOS) {
			loop.Cond = p.condition()
		}
		f.stmt, span, body = loop, &loop.Span, &loop.Body
	default:
		loop := &front.DoLoop{Control: p.loopControl()}
		f.stmt, span, body = loop, &loop.Span, &loop.Body
	}
	p.finish()
	*body = p.nested(f, "enddo")
	p.scope = outer
	*span = front.Span{First: s.first, Last: (*body).Last}
	if b := p.body; f.label == "" || b.endLabel != f.label {
		span.Last = p.end("enddo", s.first, *body)
	} else if !b.awaitsLabel(f.label) {
		b.endLabel = ""
	}
	if loop, ok := f.stmt.(*front.DoConcurrent); ok {
		p.unit.Declare(front.LoopConstruct, loop.Span)
	}
	return f.stmt
}

// concurrentHeader = "(" [ type "::" ] control { "," control } [ "," mask ] ")" { locality }
//
// It opens a scope for the counters.
func (p *parser) concurrentHeader() *front.DoConcurrent {
	loop := &front.DoConcurrent{}
	p.expect(scan.LParen)
	var written *front.Type
	if p.ahead(scan.DoubleColon) {
		written = p.typeSpec(inDeclaration)
		p.expect(scan.DoubleColon)
	}
	p.openConstruct()
	for more := true; more; more = p.accept(scan.Comma) {
		if !p.is(scan.Name) || p.peek(1).Kind != scan.Assign {
			loop.Mask = p.expr()
			break
		}
		name, pos := p.name()
		t := written
		if t == nil {
			t = p.typeOfName(name)
		}
		counter := p.constructVariable(name, pos, t)
		counter.Fortran.Attributes = front.ConstructEntity
		c := &front.LoopControl{Counter: p.newIdent(name, pos, counter)}
		p.at++
		c.Start = p.expr()
		p.expect(scan.Colon)
		if c.Stop = p.expr(); p.accept(scan.Colon) {
			c.Step = p.expr()
		}
		c.Span, loop.Controls = p.from(pos), append(loop.Controls, c)
	}
	p.expect(scan.RParen)
	for p.is(scan.Name) && !scan.IsAssignment(p.tokens[p.at:]) && !p.failed {
		loop.Locality = append(loop.Locality, p.locality())
	}
	return loop
}

// locality = name "(" [ operator ":" ] variable { "," variable } ")" | "default" "(" "none" ")"
func (p *parser) locality() *front.Clause {
	name, first := p.name()
	c := &front.Clause{Name: name, Written: name}
	p.expect(scan.LParen)
	if name == "default" {
		c.Keyword, c.KeywordPos = p.name()
	} else {
		if p.peek(1).Kind == scan.Colon {
			c.Modifiers = []*front.Modifier{{Span: front.Span{First: p.pos(), Last: p.pos()}, Name: p.tokens[p.at].Text, Role: front.RoleOperator}}
			p.at += 2
		}
		for more := true; more; more = p.accept(scan.Comma) {
			c.Items = append(c.Items, p.expr())
		}
	}
	p.expect(scan.RParen)
	c.Span = p.from(first)
	return c
}

func (p *parser) forall(s statement) front.Stmt {
	if !p.opens("") {
		return p.finished(s, p.simple(s))
	}
	outer := p.scope
	loop := p.concurrentHeader()
	p.finish()
	loop.Forall, loop.Body = true, p.nested(&frame{stmt: loop, name: s.name}, "endforall")
	p.scope = outer
	loop.Span = front.Span{First: s.first, Last: p.end("endforall", s.first, loop.Body)}
	return loop
}

func (p *parser) whereConstruct(s statement) front.Stmt {
	if !p.opens("") {
		return p.finished(s, p.simple(s))
	}
	where := p.whereArms(s.first, &frame{name: s.name})
	where.Last = p.end("endwhere", s.first, &front.Block{Span: where.Span})
	return where
}

func (p *parser) whereArms(first front.Pos, f *frame) *front.Where {
	p.enter()
	defer p.leave()
	where := &front.Where{Mask: p.condition()}
	p.accept(scan.Name)
	p.finish()
	where.Then = p.nested(f, "endwhere", "elsewhere")
	where.Span = front.Span{First: first, Last: where.Then.Last}
	if _, ok := p.closer("elsewhere"); !ok {
		return where
	} else if p.is(scan.LParen) {
		where.Else = p.whereArms(p.whole().First, f)
	} else {
		p.accept(scan.Name)
		p.finish()
		where.Else = p.nested(f, "endwhere")
	}
	where.Last = where.Else.End()
	return where
}

var armKeys = []string{"case", "casedefault", "typeis", "classis", "classdefault", "rank", "rankdefault"}

func (p *parser) selectConstruct(s statement) front.Stmt {
	sel := &front.Select{Keyword: s.key[len("select"):]}
	p.expect(scan.LParen)
	name := p.word()
	if p.peek(1).Kind == scan.Arrow {
		p.at += 2
	} else if p.peek(1).Kind != scan.RParen {
		name = ""
	}
	sel.X = p.expr()
	p.expect(scan.RParen)
	p.finish()
	f, closers := &frame{stmt: sel, name: s.name}, append(slices.Clip(armKeys), "endselect")
	last := p.nested(f, closers...)
	for key, ok := p.closer(armKeys...); ok; key, ok = p.closer(armKeys...) {
		arm, outer := &front.Arm{Span: p.whole()}, p.scope
		t := p.armHeader(arm, key, sel.X.Type())
		if sel.Keyword != "case" && name != "" {
			p.openConstruct()
			arm.Var = p.associateName(name, arm.First, sel.X, t)
		}
		p.accept(scan.Name)
		p.finish()
		last = p.nested(f, closers...)
		arm.Body, arm.Last, p.scope = last, last.Last, outer
		sel.Arms = append(sel.Arms, arm)
	}
	sel.Span = front.Span{First: s.first, Last: p.end("endselect", s.first, last)}
	return sel
}

// armHeader reads what an arm selects, and returns the type that the selector has in it.
func (p *parser) armHeader(arm *front.Arm, key string, selector *front.Type) *front.Type {
	switch key {
	case "typeis", "classis":
		p.expect(scan.LParen)
		return p.ranked(p.parenthesisedType(key == "classis"), selector.Rank())
	case "case", "rank":
		if arm.Values = p.arguments(); key == "rank" && len(arm.Values) == 1 {
			if rank := evaluate(arm.Values[0]); rank.Known {
				return p.ranked(selector, int(rank.Int))
			}
			return p.ranked(selector, 1)
		}
	default:
		arm.Default = true
	}
	return selector
}

func (p *parser) associateName(name string, pos front.Pos, selector front.Expr, t *front.Type) *front.Var {
	v := p.constructVariable(name, pos, t)
	v.Fortran.Selector = selector
	return v
}

func (p *parser) scopedConstruct(s statement) front.Stmt {
	scoped, outer := &front.Scoped{Keyword: s.key}, p.scope
	closer := "end" + s.key
	switch s.key {
	case "associate":
		p.associations(scoped)
		p.finish()
	case "block":
		p.finish()
		p.openConstruct().block = scoped
		start, early := p.next, len(p.early)
		specified := p.specification()
		scoped.Vars, p.next = p.closeSpecification(p.scope, early), start
		defer func(end int, executes bool) { p.body.specified, p.body.executes = end, executes }(p.body.specified, p.body.executes)
		p.body.specified, p.body.executes = specified, false
	case "changeteam":
		closer = "endteam"
		fallthrough
	default:
		p.skipRest()
		p.finish()
	}
	scoped.Body = p.nested(&frame{stmt: scoped, name: s.name}, closer)
	p.scope = outer
	scoped.Span = front.Span{First: s.first, Last: p.end(closer, s.first, scoped.Body)}
	return scoped
}

// associations = "(" name "=>" selector { "," name "=>" selector } ")". It opens a scope for the names.
func (p *parser) associations(scoped *front.Scoped) {
	inner := p.openConstruct()
	for more := p.expect(scan.LParen); more; more = p.accept(scan.Comma) {
		name, pos := p.name()
		p.expect(scan.Arrow)
		p.scope = inner.host
		selector := p.expr()
		p.scope = inner
		scoped.Vars = append(scoped.Vars, p.associateName(name, pos, selector, selector.Type()))
	}
	p.expect(scan.RParen)
	inner.open = p.failed
}

// kernelLoop = "kernel" "do" [ "(" depth ")" ] [ launch ] { [ "," ] reduction }
func (p *parser) kernelLoop(s statement) front.Stmt {
	loop := &front.KernelLoop{Span: p.whole()}
	if !p.acceptWord("kerneldo") && (!p.acceptWord("kernel") || !p.acceptWord("do")) {
		p.expected("'kernel do'")
	}
	if p.is(scan.LParen) {
		loop.Depth = p.condition()
	}
	loop.Launch = p.launch()
	for p.accept(scan.Comma); p.is(scan.Name) && !p.failed; p.accept(scan.Comma) {
		loop.Reductions = append(loop.Reductions, p.locality())
	}
	if stmt := p.finished(s, loop); stmt != front.Stmt(loop) {
		return stmt
	}
	if body := p.following(); len(body) > 0 {
		loop.Body = oneStatement(body)
		loop.Last = loop.Body.End()
	}
	p.unit.Declare(front.LoopConstruct, loop.Span)
	return loop
}

// following reads the next statement or construct of the present block, if there is one.
func (p *parser) following() (stmts []front.Stmt) {
	p.enter()
	defer p.leave()
	for b := p.body; len(stmts) == 0 && b.endLabel == "" && p.next < b.end && p.skip[p.next] == 0; {
		s := p.begin()
		if p.isAwaited(s) || s.key == keyDirective && p.word() == "end" {
			break
		}
		stmts = p.appendStatement(nil, s)
	}
	return stmts
}

func oneStatement(stmts []front.Stmt) front.Stmt {
	if len(stmts) == 1 {
		return stmts[0]
	}
	return &front.Block{Span: front.Span{First: stmts[0].Pos(), Last: stmts[len(stmts)-1].End()}, Stmts: stmts}
}
