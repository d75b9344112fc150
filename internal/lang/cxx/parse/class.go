package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

type classInfo struct {
	id    int
	typ   *front.Type
	scope *scope

	pending         *site // the definition, if it has not been read
	completing      bool
	defaultsPrivate bool
	allBases        []*front.Class
	holder          *front.Var // the one object of an anonymous union that is in no class
	unknownBase     bool
	dependentBase   bool
	inheritsFrom    []*front.Class // the bases whose constructors it inherits

	waiting   []waitingMethod
	waitingIn site

	friends       []front.Object
	unknownFriend bool

	// Of an instance or explicit specialization:
	template *template
	args     []templateArg
	vague    bool          // an argument is unknown
	variant  *variant      // what it was made from; of a pattern, what it is the pattern of
	bound    []templateArg // the arguments of the variant's own parameters
	attached map[int]bool  // the definitions outside the class that were replayed
	explicit bool

	made bool // an object of it is made somewhere

	implicit     [front.TheDestructor + 1]*front.Func
	implicitMade [front.TheDestructor + 1]bool
	constructors []*front.Func

	heldEarly bool // it became a field or base before its own definition ended
}

func classOf(class *front.Class) *classInfo { return class.Impl.(*classInfo) }

func (p *parser) newClass(name string, pos front.Pos, home *scope) *front.Class {
	p.classes++
	class := &front.Class{Entity: p.entity(name, pos, home)}
	class.Impl = &classInfo{
		id:    p.classes,
		typ:   &front.Type{Kind: front.Record, Class: class},
		scope: &scope{kind: classScope, parent: p.scope, owner: class},
	}
	return class
}

// classHead is what stands before a class's bases.
type classHead struct {
	keyword  token.Kind
	attrs    []*front.Attr
	name     name
	defining bool
}

func (head *classHead) describe(class *front.Class) {
	class.Union = head.keyword == token.Union
	class.Attrs = append(class.Attrs, head.attrs...)
	class.Partial = class.Model && !hasAttr(class.Attrs, "hpcvet::complete")
	classOf(class).defaultsPrivate = head.keyword == token.Class
}

// classSpecifier: (struct | class | union) [name] [final] [[: bases] "{" members "}"]
func (p *parser) classSpecifier(s *specifiers, mode specifierMode, h *header) *front.Type {
	head := p.classHead(mode)
	n := &head.name
	alone := p.kind == token.Semicolon && !s.friend && mode == declarationSpecifiers
	switch {
	case p.broken:
		return unknownType
	case s.friend && h != nil:
		return unknownType
	case (head.defining || alone) && (h != nil || n.hasArgs):
		return p.classTemplate(s, &head, h)
	case !head.defining && !alone:
		if t := p.taggedType(n); t != nil {
			return t
		}
		class := p.newClass(n.text, n.pos, p.scope.nearest(blockScope, namespaceScope))
		head.describe(class)
		if len(p.unit.Missing) > 0 || !class.Model && p.source.Models.Partial() {
			classOf(class).vague = true // a header that was not read may define it
		}
		p.declareTag(p.scope.nearest(blockScope, namespaceScope), class)
		return classOf(class).typ
	}
	class := p.declareClass(&head)
	s.tag = class
	return classOf(class).typ
}

func (p *parser) classHead(mode specifierMode) classHead {
	head := classHead{keyword: p.kind}
	p.next()
	for head.attrs = p.attributes(nil); p.kind == token.Ident && p.atMacroBeforeClassName(); head.attrs = p.attributes(head.attrs) {
		p.skipMacro()
	}
	head.name.pos = p.pos()
	if p.startsName() {
		head.name = p.tagName()
	}
	if p.isWord("final") && (p.peek(1) == token.LBrace || p.peek(1) == token.Colon) {
		p.next()
	}
	head.defining = p.kind == token.LBrace || p.kind == token.Colon && p.cxx && mode == declarationSpecifiers
	if !head.defining && head.name.text == "" {
		p.fail("a class name")
	}
	return head
}

func (p *parser) atMacroBeforeClassName() bool {
	at := p.at + 1
	if p.kindAt(at) == token.LParen {
		at = p.after(at)
	}
	if p.kindAt(at) != token.Ident || p.tokens[at].Text == "final" {
		return false
	}
	following := p.kindAt(at + 1)
	return (following == token.LBrace || following == token.Colon && p.body == nil || following == token.Ident && p.cxx) &&
		p.lookup(p.text(), anyName) == nil
}

func (p *parser) tagName() name {
	if !p.atSimpleName() {
		return p.name(typeOnly)
	}
	n := name{first: p.at, pos: p.pos(), text: p.text()}
	p.next()
	return n
}

// taggedType returns the type that a name means after struct or enum, or nil if there is none yet.
func (p *parser) taggedType(n *name) *front.Type {
	if n.qualified || n.hasArgs {
		return p.typeNamed(n)
	}
	if n.text == "" {
		return nil
	}
	if p.cxx {
		if n.found = p.element(p.lookup(n.text, scopeName)); n.found != nil && n.found.namesScope() {
			return p.typeNamed(n)
		}
	}
	if b := p.lookup(tagKey(n.text), anyName); b != nil {
		return typeOfObject(b.object)
	}
	return nil
}

// tagHome returns the scope that a class or enumeration is declared in. C's structs are no scopes for them.
func (p *parser) tagHome(n *name) *scope {
	switch {
	case n.in != nil:
		return n.in
	case p.cxx:
		return p.scope.home()
	}
	return p.scope.nearest(blockScope, namespaceScope)
}

// ownTag returns the class or enumeration that a declaration in the scope would declare again.
func (p *parser) ownTag(home *scope, name string) front.Object {
	if name == "" {
		return nil
	}
	if home.kind == namespaceScope && p.kind == token.Semicolon {
		p.inNamespace(home, name)
	}
	b := home.own(tagKey(name))
	if b == nil || b.object == nil || b.object.Declared().Model != p.inModel() && p.kind != token.Semicolon {
		return nil
	}
	return b.object
}

func (p *parser) declareTag(home *scope, tag front.Object) {
	entity := tag.Declared()
	if entity.Name == "" {
		return
	}
	p.define(home, tagKey(entity.Name), entity.Pos).object = tag
	b := home.own(entity.Name)
	nameIsFree := b == nil || b.empty() || b.isModel() && (b.funcs == nil || !entity.Model)
	if p.cxx && nameIsFree {
		p.declare(home, tag)
	}
}

// declareClass declares a class that is no template, and reads or postpones its definition.
func (p *parser) declareClass(head *classHead) *front.Class {
	outer, n := p.scope, &head.name
	defer func() { p.scope = outer }()
	if n.qualified {
		p.enterQualifier(n)
	}
	home := p.tagHome(n)
	class, _ := p.ownTag(home, n.text).(*front.Class)
	if class == nil || head.defining && (class.Defined || classOf(class).pending != nil || classOf(class).completing) {
		class = p.newClass(n.text, n.pos, home)
		p.declareTag(home, class)
	}
	if !head.defining {
		class.Union = head.keyword == token.Union
		return class
	}
	head.describe(class)
	classOf(class).vague = false
	// The members of an instance's nested classes, and of a model's, are read when they are needed.
	p.defineClass(class, n.text != "" && (p.inModel() || p.instance != 0 && home.kind == classScope && !p.templated))
	return class
}

func (p *parser) defineClass(class *front.Class, later bool) {
	if classOf(class).completing { // it is defined again inside itself
		p.skipClassDefinition()
		return
	}
	if later {
		from := p.here()
		classOf(class).pending = &from
		p.skipClassDefinition()
		return
	}
	declared := p.declared
	p.declared = declaredNames{}
	p.classDefinition(class)
	p.declared = declared
	class.Attrs = p.attributes(class.Attrs)
}

func (p *parser) skipClassDefinition() {
	for p.kind != token.LBrace && p.kind != token.EOF && p.kind != token.Semicolon {
		p.skipGroup()
	}
	p.skipGroup()
}
