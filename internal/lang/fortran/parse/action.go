package parse

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// simple reads a statement that has no block, without consuming it.
func (p *parser) simple(s statement) front.Stmt {
	switch key := s.key; {
	case key == keyAssignment:
		return p.assignment()
	case key == "call":
		return p.callStatement(s)
	case key == "continue":
		return &front.Empty{Span: p.from(s.first)}
	case key == "return":
		stmt := &front.Return{}
		if !p.is(scan.EOS) {
			stmt.X = p.expr()
		}
		stmt.Span = p.from(s.first)
		return stmt
	case key == "exit", key == "cycle":
		return p.exit(s)
	case key == "goto":
		return p.goTo(s)
	case key == "if":
		return p.logicalIf(s)
	case key == "where":
		where := &front.Where{Mask: p.condition(), Then: p.alone()}
		where.Span = p.from(s.first)
		return where
	case key == "forall":
		defer func(outer *scope) { p.scope = outer }(p.scope)
		loop := p.concurrentHeader()
		loop.Forall, loop.Body = true, p.alone()
		loop.Span = p.from(s.first)
		return loop
	case key == "allocate", key == "deallocate", key == "nullify":
		return p.allocation(s)
	case isInputOutput(key):
		return p.inputOutput(s)
	case isAction(key):
		return p.action(s)
	case closesConstruct(key):
		p.fail(s.first, "'%s' belongs to no open construct", key)
	default:
		p.fail(s.first, "expected an executable statement")
		p.scope.open = p.scope.open || isTypeKeyword(key) || key == "use"
	}
	return &front.BadStmt{Span: p.from(s.first)}
}

// inner reads the statement that ends an if, where or forall statement.
func (p *parser) inner() front.Stmt {
	p.enter()
	defer p.leave()
	first := p.pos()
	return p.simple(statement{first: first, key: p.keyword()})
}

func (p *parser) alone() *front.Block {
	stmt := p.inner()
	return &front.Block{Span: front.Span{First: stmt.Pos(), Last: stmt.End()}, Stmts: []front.Stmt{stmt}}
}

func (p *parser) assignment() front.Stmt {
	a := p.assigns.New()
	a.X = p.designator(false)
	if a.Pointer = p.accept(scan.Arrow); !a.Pointer {
		p.expect(scan.Assign)
	}
	a.Y = p.expr()
	a.Span = p.from(a.X.Pos())
	x, y := a.X.Type().Category(), a.Y.Type().Category()
	intrinsic := x == y && x != front.DerivedCategory || isNumeric(x) && isNumeric(y)
	if !a.Pointer && !intrinsic && x != front.UnknownCategory && y != front.UnknownCategory {
		_, a.Func = p.defined("assignment(=)", a.X, a.Y)
	}
	return a
}

func (p *parser) callStatement(s statement) front.Stmt {
	x := p.designator(true)
	var returns []*front.Goto
	if call, ok := x.(*front.Call); ok {
		for _, arg := range call.Args {
			if star, ok := arg.(*front.Opaque); ok && len(star.Operands) == 1 && star.Last.Token() == star.First.Token()+1 {
				returns = append(returns, p.jumpTo(star.Operands[0]))
			}
		}
	}
	if returns != nil {
		return &front.Branch{Span: p.from(s.first), Keyword: "call", X: x, Targets: returns}
	}
	return &front.ExprStmt{Span: p.from(s.first), X: x}
}

// logicalIf = "(" condition ")" ( statement | label "," label "," label )
func (p *parser) logicalIf(s statement) front.Stmt {
	cond := p.condition()
	if p.is(scan.Integer) {
		targets := p.jumps()
		return &front.Branch{Span: p.from(s.first), Keyword: "if", X: cond, Targets: targets}
	}
	then := p.inner()
	return &front.If{Span: p.from(s.first), Cond: cond, Then: then}
}

func (p *parser) exit(s statement) front.Stmt {
	name := p.word()
	p.accept(scan.Name)
	stmt := &front.Exit{Span: p.from(s.first), Cycle: s.key == "cycle"}
	for _, f := range slices.Backward(p.body.frames) {
		if name == "" && f.loop || name != "" && f.name == name {
			stmt.Target = f.stmt
			break
		}
	}
	return stmt
}

// jumpTo makes a jump to the label that an integer literal spells.
func (p *parser) jumpTo(label front.Expr) *front.Goto {
	jump := &front.Goto{Span: front.Span{First: label.Pos(), Last: label.End()}}
	if literal, ok := label.(*front.Literal); ok {
		jump.Name = strings.TrimLeft(literal.Text, "0")
	}
	p.body.jumps = append(p.body.jumps, jump)
	return jump
}

func (p *parser) jumps() (targets []*front.Goto) {
	for more := true; more; more = p.accept(scan.Comma) {
		if !p.is(scan.Integer) {
			p.expected("a label")
			break
		}
		targets = append(targets, p.jumpTo(p.literal()))
	}
	return targets
}

// goTo = label | "(" labels ")" [ "," ] expression | name [ [ "," ] "(" labels ")" ]
func (p *parser) goTo(s statement) front.Stmt {
	if p.is(scan.Integer) {
		jump := p.jumpTo(p.literal())
		jump.First = s.first
		return jump
	}
	branch := &front.Branch{Keyword: "goto"}
	if p.is(scan.Name) {
		branch.Keyword, branch.X = "assigned", p.ident()
		p.accept(scan.Comma)
	}
	if p.accept(scan.LParen) {
		branch.Targets = p.jumps()
		p.expect(scan.RParen)
	}
	if branch.X == nil {
		p.accept(scan.Comma)
		branch.X = p.expr()
	}
	branch.Span = p.from(s.first)
	return branch
}

// allocation = "(" [ type "::" ] object { "," object } { "," name "=" expression } ")"
func (p *parser) allocation(s statement) front.Stmt {
	stmt := &front.Allocation{Keyword: s.key}
	if p.expect(scan.LParen); p.ahead(scan.DoubleColon) {
		p.typeSpec(inExpression)
		p.expect(scan.DoubleColon)
	}
	for more := true; more; more = p.accept(scan.Comma) {
		arg := p.argument()
		if option, ok := arg.(*front.KeywordArg); ok {
			stmt.Options = append(stmt.Options, option)
		} else {
			stmt.Objects = append(stmt.Objects, arg)
		}
	}
	p.expect(scan.RParen)
	stmt.Span = p.from(s.first)
	return stmt
}

// inputOutput = ( "(" specifiers ")" [ "," ] | format [ "," ] ) [ item { "," item } ]
func (p *parser) inputOutput(s statement) front.Stmt {
	stmt := &front.InputOutput{Keyword: s.key}
	if p.is(scan.LParen) && s.key != "print" {
		stmt.Specifiers = p.arguments()
	} else if first := p.pos(); p.accept(scan.Star) {
		stmt.Specifiers = []front.Expr{&front.Opaque{Typed: p.typed(first, unknown)}}
	} else {
		stmt.Specifiers = []front.Expr{p.expr()}
	}
	for _, specifier := range stmt.Specifiers {
		if named, ok := specifier.(*front.KeywordArg); ok && (named.Name == "err" || named.Name == "end" || named.Name == "eor") {
			stmt.Targets = append(stmt.Targets, p.jumpTo(named.X))
		}
	}
	mark := len(p.operands)
	for p.accept(scan.Comma); !p.is(scan.EOS); {
		if p.push(p.expr()); !p.accept(scan.Comma) {
			break
		}
	}
	stmt.Items, stmt.Span = p.list(mark), p.from(s.first)
	return stmt
}

func (p *parser) action(s statement) front.Stmt {
	stmt := &front.Action{Keyword: s.key}
	switch stops := s.key == "stop" || s.key == "errorstop" || s.key == "pause"; {
	case s.key == "assign":
		p.label()
		p.acceptWord("to")
		stmt.Args = []front.Expr{p.ident()}
	case p.is(scan.LParen) && !stops:
		stmt.Args = p.arguments()
	default:
		for p.accept(scan.Comma); !p.is(scan.EOS); {
			if stmt.Args = append(stmt.Args, p.argument()); !p.accept(scan.Comma) {
				break
			}
		}
	}
	stmt.Span = p.from(s.first)
	return stmt
}
