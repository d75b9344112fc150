package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// name is a parsed, perhaps qualified, name and what it was found to mean.
type name struct {
	first, end int
	pos        front.Pos // of the last component
	text       string
	kind       front.FuncKind
	operator   bool
	converts   *front.Type // of a conversion function; the type of a lone decltype

	qualified bool
	previous  string      // the component before the last
	in        *scope      // what the qualifier names, if that is known
	qualifier *front.Type // if the qualifier is a type, or unknown

	found   *binding // nil if nothing
	args    []templateArg
	hasArgs bool
	argsAt  int
}

// nameMode says what the context tells about a name.
type nameMode uint8

const (
	unsettled nameMode = iota
	typeOnly           // so a < after it opens template arguments
)

// key is the name under which scopes hold it.
func (n *name) key() string {
	switch n.kind {
	case front.Constructor:
		return constructorKey
	case front.Destructor:
		return destructorKey
	case front.Conversion:
		return conversionKey
	}
	return n.text
}

func (n *name) isVague() bool {
	return n.converts == nil && (n.found == nil || n.found.vague != nil)
}

func (n *name) isType() bool {
	return n.text == "" && n.converts != nil || n.found != nil && n.found.namesType()
}

func (p *parser) startsName() bool {
	switch p.kind {
	case token.Ident, token.Operator, token.Decltype:
		return true
	case token.Scope:
		return p.cxx && p.peek(1) != token.New && p.peek(1) != token.Delete
	}
	return false
}

// atSimpleName reports whether the cursor is at an identifier that is a whole name.
func (p *parser) atSimpleName() bool {
	return p.kind == token.Ident && (!p.cxx || p.peek(1) != token.Scope && p.peek(1) != token.Less)
}

// peekName parses a name and steps back. The next call of name returns it without parsing again.
func (p *parser) peekName() *name {
	if p.peeked == nil || p.peeked.first != p.at {
		n := p.name(unsettled)
		p.peeked = &n
		p.seek(n.first)
	}
	return p.peeked
}

// name: [::] {component ::} component
func (p *parser) name(mode nameMode) name {
	if n := p.peeked; n != nil && n.first == p.at {
		p.peeked = nil
		if mode == unsettled || p.kindAt(n.end) != token.Less {
			p.seek(n.end)
			return *n
		}
	}
	n := name{first: p.at}
	if p.accept(token.Scope) {
		n.qualified, n.in = true, p.global
	}
	p.components(&n, mode, nil)
	return n
}

// components parses the rest of a name. After . or ->, object is the type on the left.
func (p *parser) components(n *name, mode nameMode, object *front.Type) {
	for {
		p.component(n, mode, object)
		if !p.continuesName(n) {
			n.end = p.at
			return
		}
		p.qualify(n)
		p.next()
		object = nil
	}
}

func (p *parser) continuesName(n *name) bool {
	if !p.cxx || p.kind != token.Scope || p.peek(1) == token.Star {
		return false
	}
	// In a[n::2] the two colons belong to the section.
	return n.found == nil || n.found.namesScope() || p.directive == nil
}

// component: [template] (identifier | ~identifier | operator-name) [template-args] | decltype(expr)
func (p *parser) component(n *name, mode nameMode, object *front.Type) {
	isTemplate := (n.qualified || object != nil) && p.accept(token.Template)
	n.previous, n.pos, n.args, n.hasArgs, n.converts = n.text, p.pos(), nil, false, nil
	switch p.kind {
	case token.Ident:
		n.text = p.text()
		p.next()
	case token.Operator:
		p.operatorName(n)
	case token.Tilde:
		p.next()
		n.text, n.kind = "~"+p.text(), front.Destructor
		if p.kind == token.Decltype {
			p.decltype()
		} else {
			p.expect(token.Ident, "a class name")
		}
		isTemplate = true
	case token.Decltype:
		n.converts = p.decltype()
		return
	default:
		p.fail("a name")
		n.found = unknownName
		return
	}
	n.found = p.element(p.find(n, object))
	if p.cxx && p.kind == token.Less && (isTemplate || p.opensTemplateArgs(n, mode)) {
		n.argsAt, n.hasArgs = p.at, true
		n.args = p.templateArgsOf(n)
	}
}

func (p *parser) find(n *name, object *front.Type) *binding {
	beforeScope := p.cxx && p.kind == token.Scope
	switch {
	case n.in != nil:
		return p.lookupIn(n.in, n.key(), anyName)
	case n.qualified:
		return vagueName(n.qualifier)
	case object != nil:
		found := vagueName(object)
		if object.Kind == front.Record {
			found = p.lookupMember(object.Class, n.key(), anyName)
		}
		if found != nil && found.vague == nil || !beforeScope {
			return found
		}
	}
	if beforeScope {
		if found := p.lookup(n.key(), scopeName); found != nil {
			return found
		}
	}
	return p.lookup(n.key(), anyName)
}

func (p *parser) opensTemplateArgs(n *name, mode nameMode) bool {
	switch {
	case n.found == dependentName && mode == unsettled:
		// It would take the word template, which compilers do not insist on before :: or a call.
		end := p.endOfAngles(p.at)
		return end != 0 && (p.kindAt(end) == token.Scope && p.kindAt(end+2) == token.LParen || p.kindAt(end) == token.LParen) &&
			p.closing != byAngle && p.looksLikeTemplateArgs(p.at)
	case n.isVague():
		return mode == typeOnly || p.looksLikeTemplateArgs(p.at)
	case n.found == nil:
		return false
	case n.found.template != nil:
		return true
	}
	return n.found.funcs != nil
}

// qualify turns the component just parsed into the qualifier of the next.
func (p *parser) qualify(n *name) {
	if n.found != nil && n.converts == nil {
		if namespace, ok := n.found.object.(*front.Namespace); ok {
			n.qualified, n.in, n.qualifier = true, namespace.Impl.(*scope), nil
			return
		}
	}
	b := n.found
	isTemplate := b != nil && b.template != nil && b.vague == nil && b.object == nil
	if isTemplate && n.converts == nil && !n.hasArgs {
		p.invalid(n.pos, "the template '%s' needs its arguments", n.text)
	}
	t := p.typeNamed(n)
	n.qualified, n.in, n.qualifier = true, nil, t
	switch {
	case t.Kind == front.Record:
		if p.completeClass(t.Class) || classOf(t.Class).completing {
			n.in = classOf(t.Class).scope
		} else if !t.Class.Templated {
			p.invalidIf(p.complete(t) == front.No, n.pos, "'%s' is incomplete, so it has no members", t)
		}
	case t.Kind == front.Enumeration:
		n.in = enumOf(t.Enum).scope
	case t.Known():
		if p.peek(1) != token.Tilde {
			p.invalid(n.pos, "'%s' is not a class, namespace or enumeration", t)
		}
		n.qualifier = unknownType
	}
}

// typeNamed returns the type that a name stands for.
func (p *parser) typeNamed(n *name) *front.Type {
	switch b := n.found; {
	case n.text == "" && n.converts != nil:
		return n.converts
	case b == nil:
		p.undeclared(n)
		return namedUnknown(n.text)
	case b == dependentName && n.qualifier != nil:
		return dependentOn(dependent{outer: n.qualifier, member: n.text})
	case b.vague == unknownType:
		p.doubts++
		return namedUnknown(n.text)
	case b.vague != nil:
		return b.vague
	case b.namesType() && n.hasArgs && b.template != nil:
		return p.specialize(b.template, n.args, n.pos)
	case b.namesType() && b.object == nil:
		return toBeDeduced(b.template)
	case b.namesType():
		t := typeOfObject(b.object)
		if t.Kind == front.Unknown {
			p.doubts++
		}
		return t
	}
	p.invalid(n.pos, "'%s' is not a type", n.text)
	return unknownType
}

func namedUnknown(name string) *front.Type {
	return &front.Type{Alias: &front.Typedef{Entity: front.Entity{Name: name}, Type: unknownType}}
}

// undeclared counts a name that was not found, and reports whether that is surely an error.
func (p *parser) undeclared(n *name) bool {
	if n.in == nil || n.in == p.global {
		certain := p.surelyUndeclared(n.text)
		p.invalidIf(certain, n.pos, "'%s' is not declared", n.text)
		return certain
	}
	owner := n.in.owner.Declared()
	certain := !p.skippedNames[n.text] && (n.in.kind != namespaceScope || !owner.Model && owner.Name != "std" && p.surelyUndeclared(n.text))
	p.invalidIf(certain, n.pos, "'%s' has no member '%s'", owner.Name, n.text)
	return certain
}

// operator-name: operator (symbol | new[] | delete[] | "" suffix | type)
func (p *parser) operatorName(n *name) {
	p.next()
	first := p.at
	n.operator = true
	switch kind := p.kind; {
	case kind == token.LParen || kind == token.LBracket:
		p.skipGroup()
	case kind == token.New || kind == token.Delete || kind == token.CoAwait:
		p.next()
		if p.kind == token.LBracket && p.peek(1) == token.RBracket {
			p.skipGroup()
		}
		n.text = "operator " + p.spelling(first)
		return
	case kind == token.String:
		p.next()
		p.accept(token.Ident)
	case kind == token.Greater:
		op, length := p.greaterOperator()
		p.seek(p.at + length)
		n.text = "operator" + string(op)
		return
	case kind.IsWord() || kind == token.Scope:
		s := p.specifiers(typeSpecifiers, nil)
		n.kind, n.converts = front.Conversion, p.pointerOperators(s.typeOr(p), &declarator{})
		n.text = "operator " + n.converts.String()
		return
	default:
		n.text = "operator" + string(p.operatorSpelling())
		p.next()
		return
	}
	n.text = "operator" + p.spelling(first)
}
