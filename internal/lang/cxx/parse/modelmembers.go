package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// A library class has dozens of methods, of which a unit calls a few. So a
// model's ordinary methods are only indexed by name, and parsed when looked up.

// waitingMethod is a method of a model class that has not been parsed.
type waitingMethod struct {
	name   string
	at     int32
	access front.Access
}

// modelMembers: "{" declarations "}"
func (p *parser) modelMembers(class *front.Class) {
	info := classOf(class)
	info.waitingIn = p.here()
	for p.next(); p.kind != token.RBrace && p.kind != token.EOF; {
		if name, end := p.plainMethod(class); name != "" {
			info.waiting = append(info.waiting, waitingMethod{name, int32(p.at), p.access})
			p.seek(end)
		} else {
			p.recoveringDeclaration()
		}
	}
	p.next()
}

// plainMethod returns the name of the method that is declared at the cursor and
// where that ends, unless it is one on which the class's own properties depend.
func (p *parser) plainMethod(class *front.Class) (name string, end int) {
	at := p.at
	for ; p.kindAt(at) != token.LParen || p.kindAt(at-1) != token.Ident; at = p.after(at) {
		switch p.kindAt(at) {
		case token.Less:
			if at = p.endOfAngles(at) - 1; at < 0 {
				return "", 0
			}
		case token.Operator:
			return p.plainOperator(at + 1)
		case token.Semicolon, token.LBrace, token.RBrace, token.EOF, token.Assign, token.Colon, token.Tilde, token.Virtual,
			token.Friend, token.Typedef, token.Using:
			return "", 0
		}
	}
	if name = p.tokens[at-1].Text; name == class.Name || p.kindAt(at+1) == token.Star {
		return "", 0
	}
	return name, p.endOfMethod(at)
}

func (p *parser) plainOperator(symbol int) (name string, end int) {
	if kind := p.kindAt(symbol); kind == token.Assign || kind.IsWord() || kind == token.Scope {
		return "", 0
	}
	name = "operator" + p.tokens[symbol].Text
	for end = symbol + 1; p.kindAt(end) != token.LParen && p.kindAt(end) != token.EOF; end++ {
		name += p.tokens[end].Text
	}
	return name, p.endOfMethod(end)
}

func (p *parser) endOfMethod(at int) int {
	for kind := p.kindAt(at); kind != token.Semicolon && kind != token.LBrace && kind != token.EOF; kind = p.kindAt(at) {
		at = p.after(at)
	}
	return p.after(at)
}

// ownMember returns what a class itself declares under a name, or nil.
func (p *parser) ownMember(class *front.Class, name string) *binding {
	info := classOf(class)
	for i := range info.waiting {
		if method := info.waiting[i]; method.name == name {
			info.waiting[i].name = ""
			from := info.waitingIn
			from.at = int(method.at)
			listed := len(class.Methods)
			p.replay(from, func() {
				p.access = method.access
				p.recoveringDeclaration()
			})
			// What checks can see must not depend on who asked first.
			class.Methods = class.Methods[:listed]
		}
	}
	return info.scope.own(name)
}
