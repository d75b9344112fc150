package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

type scopeKind uint8

const (
	blockScope scopeKind = iota // parameters too
	namespaceScope
	classScope
	enumScope
	templateScope
)

// Keys of the members that have no ordinary name.
const (
	constructorKey = "(constructor)"
	destructorKey  = "(destructor)"
	conversionKey  = "(conversion)"
)

// tagKey is the key of a struct, union or enum name, which other names do not hide.
func tagKey(name string) string { return "%" + name }

type scope struct {
	kind    scopeKind
	generic bool // a template scope whose parameters are not bound
	// thisQual qualifies this in the rest of a member function's declarator.
	thisQual front.Qualifiers
	parent   *scope
	owner    front.Object // the function, class, enumeration or namespace, if any
	// view, if set, is the scope whose names this one shows: a definition outside its class sees the class.
	view   *scope
	few    []*binding
	many   map[string]*binding
	usings []using
	path   string // of a namespace, as the model headers name it
}

// using is a using-directive, or an inline or unnamed namespace.
type using struct {
	scope *scope
	at    int
}

// binding is what a name means in one scope.
type binding struct {
	name     string
	at       int // where it becomes visible
	object   front.Object
	funcs    []*front.Func
	template *template   // of a class, alias, variable or concept
	vague    *front.Type // Unknown or Dependent, if the meaning is

	pack        []*binding
	isPack      bool // its elements are in pack
	isOpenPack  bool // its elements are not known yet
	modelsAsked bool
}

var (
	unknownName   = &binding{vague: unknownType}
	dependentName = &binding{vague: dependentType}
)

func vagueName(t *front.Type) *binding {
	if isDependent(t) {
		return dependentName
	}
	return unknownName
}

func (b *binding) empty() bool {
	return b.object == nil && b.funcs == nil && b.template == nil && b.vague == nil && !b.isPack
}

func (b *binding) isModel() bool {
	switch {
	case b.object != nil:
		return b.object.Declared().Model
	case b.template != nil:
		return b.template.model
	}
	return len(b.funcs) > 0 && b.funcs[0].Model
}

// namesType reports whether the name is a type, or a template of types.
func (b *binding) namesType() bool {
	switch b.object.(type) {
	case *front.Typedef, *front.Class, *front.Enum:
		return true
	}
	return b.template != nil && b.template.kind <= aliasTemplate
}

func (b *binding) namesScope() bool {
	_, isNamespace := b.object.(*front.Namespace)
	return isNamespace || b.namesType() || b.vague != nil || b.isPack
}

func (s *scope) shown() *scope {
	if s.view != nil {
		return s.view
	}
	return s
}

// own returns what the scope itself declares under the name, or nil.
func (s *scope) own(name string) *binding {
	if s.many != nil {
		return s.many[name]
	}
	for _, b := range s.few {
		if b.name == name {
			return b
		}
	}
	return nil
}

// entry returns a scope's binding of a name, making an empty one if need be.
func (p *parser) entry(s *scope, name string) *binding {
	b := s.own(name)
	if b == nil {
		b = p.bindings.New()
		b.name = name
		s.add(b)
	}
	return b
}

func (s *scope) add(b *binding) {
	const mostInList = 12
	if s.many == nil && len(s.few) < mostInList {
		s.few = append(slices.Grow(s.few, max(1, 4-len(s.few))), b)
		return
	}
	if s.many == nil {
		s.many = make(map[string]*binding, 4*mostInList)
		for _, earlier := range s.few {
			s.many[earlier.name] = earlier
		}
		s.few = nil
	}
	s.many[b.name] = b
}

func (s *scope) encloses(inner *scope) bool {
	for ; inner != nil; inner = inner.parent {
		if inner.shown() == s {
			return true
		}
	}
	return false
}

// nearest returns the innermost scope that has one of the kinds.
func (s *scope) nearest(kinds ...scopeKind) *scope {
	for ; ; s = s.parent {
		for _, kind := range kinds {
			if s.kind == kind {
				return s.shown()
			}
		}
	}
}

// home returns the scope that a declaration goes into.
func (s *scope) home() *scope { return s.nearest(blockScope, namespaceScope, classScope, enumScope) }

// parentObject returns what the declarations of a scope belong to.
func (s *scope) parentObject() front.Object {
	for ; s != nil; s = s.parent {
		if s.owner != nil {
			return s.owner
		}
	}
	return nil
}

func (s *scope) class() *front.Class {
	class, _ := s.owner.(*front.Class)
	return class
}

func (p *parser) push(kind scopeKind) *scope {
	s := p.scopes.New()
	s.kind, s.parent, p.scope = kind, p.scope, s
	return s
}

func (p *parser) pop() { p.scope = p.scope.parent }

// visibleFrom is the token from which a name that is being declared can be seen.
func (p *parser) visibleFrom(name front.Pos) int {
	if p.inModel() {
		return 0
	}
	return name.Token()
}

// define gives a name a new meaning, and returns its binding to be filled in.
// A model's declaration gives way to the project's.
func (p *parser) define(in *scope, name string, pos front.Pos) *binding {
	if name == "" {
		return &binding{}
	}
	b := p.entry(in, name)
	if in.kind == namespaceScope && p.inModel() && !b.empty() && !b.isModel() {
		return &binding{}
	}
	at := p.visibleFrom(pos)
	if !b.empty() {
		at = min(at, b.at)
	}
	*b = binding{name: name, at: at, modelsAsked: b.modelsAsked}
	return b
}

func (p *parser) declare(in *scope, object front.Object) {
	entity := object.Declared()
	p.define(in, entity.Name, entity.Pos).object = object
}

// addFunc adds a function to the overloads of a name.
func (p *parser) addFunc(in *scope, key string, f *front.Func, pos front.Pos) {
	b := in.own(key)
	if b == nil || b.funcs == nil {
		b = p.define(in, key, pos)
	}
	b.at = min(b.at, p.visibleFrom(pos))
	b.funcs = append(b.funcs, f)
}

// entity describes something that is being declared in a scope.
func (p *parser) entity(name string, pos front.Pos, in *scope) front.Entity {
	e := front.Entity{Name: name, Pos: pos, Parent: in.parentObject(), Model: p.inModel(), Templated: p.templated}
	if in.kind == classScope {
		e.Access = p.access
	}
	return e
}

// enter makes the names of a class or namespace visible, as after the
// qualifier of a declarator. The template parameters in force still come first.
func (p *parser) enter(target *scope) {
	var templates, missing []*scope
	outer := p.scope
	for ; outer.kind == templateScope; outer = outer.parent {
		templates = append(templates, outer)
	}
	for s := target; s != nil && !s.shown().encloses(outer); s = s.parent {
		if s.kind != templateScope {
			missing = append(missing, s)
		}
	}
	templates = append(templates, missing...)
	for i := len(templates) - 1; i >= 0; i-- {
		s := templates[i].shown()
		outer = &scope{kind: s.kind, generic: s.generic, owner: s.owner, view: s, parent: outer}
	}
	p.scope = outer
}

// thisType returns the type of *this, or nil where there is none.
func (p *parser) thisType() *front.Type {
	var qual front.Qualifiers
	for s := p.scope; s != nil; s = s.parent {
		qual |= s.thisQual
		switch owner := s.owner.(type) {
		case *front.Func:
			if owner.Kind == front.LambdaBody {
				continue
			}
			if !owner.IsMethod() {
				return nil
			}
			return qualified(classOf(owner.Class()).typ, owner.Type.Qual)
		case *front.Class:
			return qualified(classOf(owner).typ, qual)
		}
	}
	return nil
}
