package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// bodyState belongs to the function whose body is being parsed.
type bodyState struct {
	f         *front.Func
	labels    map[string]*front.Label
	gotos     []*front.Goto
	recovered bool
}

// needBody reads or instantiates a function's definition, if it has one that is still unread.
func (p *parser) needBody(f *front.Func) {
	info := funcOf(f)
	if f.Body != nil {
		return
	}
	if info.body == nil && !f.Defined {
		if f.Class() != nil {
			p.attachDefinitions(f.Class(), keyOf(f))
		}
		if info.source != nil && !info.explicit {
			p.instantiateDefinition(f)
		}
	}
	if f.Defaulted || f.Implicit {
		p.settleSpecial(f)
	}
	if from := info.body; from != nil {
		info.body = nil
		p.replay(*from, func() { p.functionBody(f) })
	}
}

func keyOf(f *front.Func) string { return (&name{text: f.Name, kind: f.Kind}).key() }

// functionBody: [try] [: member initialisers] block {handler}
func (p *parser) functionBody(f *front.Func) {
	outer, caller, first := p.body, p.caller, p.at
	p.body, p.caller = &bodyState{f: f}, f
	isTry := p.accept(token.Try)
	if f.Kind == front.Constructor {
		p.memberInitialisers(f)
	}
	body := p.block()
	if isTry {
		try := &front.Try{Body: body, Handlers: p.handlers()}
		try.Span = p.span(first)
		body = &front.Block{Span: try.Span, Stmts: []front.Stmt{try}}
	}
	f.Body = body
	for _, jump := range p.body.gotos {
		jump.Target = p.body.labels[jump.Name]
	}
	if hasPlaceholder(f.Type.Elem) {
		result := voidType
		if f.Templated {
			result = dependentType
		} else if p.body.recovered {
			result = unknownType
		}
		f.Type = withResult(f.Type, result)
	}
	if f.Kind == front.Destructor {
		p.destructorParts(f)
	}
	if f.Kind != front.LambdaBody && p.instance == 0 && p.origin(first) <= front.ProjectHeader {
		p.unit.Stats.Bodies++
		if p.body.recovered || p.broken {
			p.unit.Stats.RecoveredBodies++
		}
	}
	if outer != nil {
		outer.recovered = outer.recovered || p.body.recovered
	}
	p.body, p.caller = outer, caller
}

// resultOf returns what a call of f gives, reading its body if that decides it.
func (p *parser) resultOf(f *front.Func) *front.Type {
	if hasPlaceholder(f.Type.Elem) && !f.Templated {
		p.needBody(f)
	}
	if hasPlaceholder(f.Type.Elem) {
		if f.Templated {
			return dependentType
		}
		return unknownType
	}
	return f.Type.Elem
}

// returned converts the operand of a return statement, or deduces the function's result from it.
func (p *parser) returned(e front.Expr) front.Expr {
	if p.body == nil {
		return e
	}
	f := p.body.f
	if hasPlaceholder(f.Type.Elem) && !f.Templated {
		f.Type = withResult(f.Type, p.deducePlaceholder(f.Type.Elem, initializer{style: copyInit, args: []front.Expr{e}}))
	}
	// A local variable is moved into the result, or made there in the first place.
	if v := front.VarOf(e); v != nil && v.Automatic() && sameUnqualified(v.Type, f.Type.Elem) {
		return e
	}
	return p.coerce(e, f.Type.Elem)
}

// memberInitialisers: [: name (arguments) {, ...}]. It adds those that are implied.
func (p *parser) memberInitialisers(f *front.Func) {
	var written []*front.MemberInit
	if first := p.at; p.accept(token.Colon) {
		for more := true; more; more = p.accept(token.Comma) {
			written = expand(p, written, func() (*front.MemberInit, bool) {
				return p.memberInitialiser(f.Class()), p.accept(token.Ellipsis)
			}, func(init *front.MemberInit) *front.MemberInit { return init })
		}
		if p.broken {
			resume := first
			for p.kindAt(resume) != token.EOF && (p.kindAt(resume) != token.LBrace || p.kindAt(resume-1) == token.Ident || p.kindAt(resume-1) == token.Greater) {
				resume = p.after(resume)
			}
			p.recoverAt(first, resume)
			f.Inits = written
			return
		}
	}
	f.Inits = p.allInitialisers(f, written)
}

func (p *parser) memberInitialiser(class *front.Class) *front.MemberInit {
	first, init := p.at, &front.MemberInit{}
	t := unknownType
	if p.atSimpleName() {
		if b := classOf(class).scope.own(p.text()); b != nil {
			init.Field, _ = b.object.(*front.Var)
		}
	}
	if init.Field != nil {
		t = init.Field.Type
		p.next()
	} else if n := p.name(typeOnly); n.isType() {
		t = p.typeNamed(&n)
	}
	if p.kind != token.LParen && p.kind != token.LBrace {
		p.fail("'('")
	}
	init.Init = p.initialize(t, p.initializer())
	init.Span = p.span(first)
	return init
}

// allInitialisers puts a constructor's initialisers in the order in which they run, with the implicit ones.
func (p *parser) allInitialisers(f *front.Func, written []*front.MemberInit) (all []*front.MemberInit) {
	class := f.Class()
	take := func(matches func(*front.MemberInit) bool) bool {
		i := slices.IndexFunc(written, matches)
		if i >= 0 {
			all, written = append(all, written[i]), slices.Delete(written, i, i+1)
		}
		return i >= 0
	}
	ofClass := func(class *front.Class) func(*front.MemberInit) bool {
		return func(init *front.MemberInit) bool {
			return init.Field == nil && init.Init != nil && init.Init.Type().Class == class
		}
	}
	if take(ofClass(class)) || class.Union {
		return append(all, written...)
	}
	span := front.Span{First: f.Pos, Last: f.Pos}
	if len(f.Decls) > 0 {
		span.First = f.Decls[len(f.Decls)-1].Name
		span.Last = span.First
	}
	imply := func(field *front.Var, t *front.Type) {
		var init front.Expr
		if field != nil {
			p.needInit(field)
			init = field.Init
		}
		if init == nil {
			init = p.initialize(t, initializer{span: span})
		}
		if init != nil {
			all = append(all, &front.MemberInit{Span: span, Field: field, Init: init})
		}
	}
	for _, base := range class.Bases {
		if base.Type.Kind == front.Record && !take(ofClass(base.Type.Class)) {
			imply(nil, base.Type)
		}
	}
	for _, field := range class.Fields {
		if !take(func(init *front.MemberInit) bool { return init.Field == field }) && field.Name != "" {
			imply(field, field.Type)
		}
	}
	return append(all, written...)
}
