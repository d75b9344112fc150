package parse

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// wanted narrows a lookup.
type wanted uint8

const (
	anyName   wanted = iota
	scopeName        // what may stand before ::
	nonMember
)

func (w wanted) takes(b *binding) bool {
	return b != nil && !b.empty() && (w != scopeName || b.namesScope())
}

// lookup finds an unqualified name. It returns nil if there is none. Bodies are
// read after the whole unit, so what is declared past the cursor is passed over.
func (p *parser) lookup(name string, want wanted) *binding {
	var buffer [8]*scope
	nominated := buffer[:0]
	mayBeHidden := false
	for link := p.scope; link != nil; link = link.parent {
		s := link.shown()
		if s.usings != nil {
			nominated = p.nominate(nominated, s)
		}
		var found *binding
		switch s.kind {
		case classScope:
			if want == nonMember {
				continue
			}
			if found = p.lookupMember(s.class(), name, want); found == unknownName || found == dependentName {
				mayBeHidden = mayBeHidden || classOf(s.class()).unknownBase
				found = nil
			}
		case namespaceScope:
			found = p.visible(p.inNamespace(s, name), want)
			for i, other := range nominated {
				if other != nil && s.encloses(other) {
					theirs := p.visible(p.inNamespace(other, name), want)
					if p.directive != nil && distinctVariables(found, theirs) {
						p.invalid(p.prev(), "'%s' is ambiguous: two namespaces that are in use declare it", name)
					}
					found, nominated[i] = merged(found, theirs), nil
				}
			}
		case blockScope:
			found = p.visible(s.own(name), want)
		default:
			if b := s.own(name); want.takes(b) {
				found = b
			}
		}
		if found != nil && !found.template.isDefinedAround(p.at) {
			if mayBeHidden && !found.namesScope() {
				return unknownName
			}
			return found
		}
	}
	if mayBeHidden {
		return unknownName
	}
	return nil
}

func (p *parser) visible(b *binding, want wanted) *binding {
	if !want.takes(b) || b.at > p.at {
		return nil
	}
	later := func(f *front.Func) bool { return !f.Model && f.Pos.Token() > p.at }
	if len(b.funcs) > 1 && slices.ContainsFunc(b.funcs, later) {
		if earlier := slices.DeleteFunc(slices.Clone(b.funcs), later); len(earlier) > 0 {
			return &binding{funcs: earlier}
		}
	}
	return b
}

// nominate adds the namespaces that the using-directives of a scope bring in, and theirs in turn.
func (p *parser) nominate(list []*scope, s *scope) []*scope {
	for _, u := range s.usings {
		if u.at <= p.at && !slices.Contains(list, u.scope) {
			list = p.nominate(append(list, u.scope), u.scope)
		}
	}
	return list
}

func distinctVariables(a, b *binding) bool {
	if a == nil || b == nil {
		return false
	}
	x, _ := a.object.(*front.Var)
	y, _ := b.object.(*front.Var)
	return x != nil && y != nil && x != y && !x.Model && !y.Model && !x.ExternC && !y.ExternC
}

// merged joins two meanings of one name. Functions overload; otherwise the project's own wins.
func merged(a, b *binding) *binding {
	switch {
	case a == nil:
		return b
	case b == nil || a == b:
		return a
	case a.funcs != nil && b.funcs != nil:
		return &binding{funcs: union(a.funcs, b.funcs)}
	case a.isModel() && !b.isModel():
		return b
	}
	return a
}

// union appends the functions that the first list lacks, without changing it.
func union(funcs, more []*front.Func) []*front.Func {
	if len(funcs) == 0 || len(funcs) == len(more) && funcs[0] == more[0] && slices.Equal(funcs, more) {
		return more
	}
	all := slices.Clip(funcs)
	for i, f := range more {
		// One list often starts with the other.
		if (i >= len(funcs) || funcs[i] != f) && !slices.Contains(funcs, f) {
			all = append(all, f)
		}
	}
	return all
}

// inNamespace returns a namespace's own binding, after reading what the model headers declare under the name.
func (p *parser) inNamespace(s *scope, name string) *binding {
	if name[0] == '%' {
		p.inNamespace(s, name[1:])
		return s.own(name)
	}
	b := p.entry(s, name)
	if b.modelsAsked {
		return b
	}
	b.modelsAsked = true
	for _, decl := range p.source.Models.Find(s.path, name) {
		if p.loadedModels[decl.ID] {
			continue
		}
		p.loadedModels[decl.ID] = true
		first := p.source.AppendModel(decl.Text)
		p.tokens = p.source.Tokens
		p.matchBrackets(first)
		p.replay(site{at: first, scope: s}, p.declarations)
	}
	return b
}

// lookupIn finds a qualified name.
func (p *parser) lookupIn(s *scope, name string, want wanted) *binding {
	if s.kind == classScope {
		return p.lookupMember(s.class(), name, want)
	}
	if s.kind != namespaceScope {
		return s.own(name)
	}
	var found *binding
	for _, other := range p.nominate([]*scope{s}, s) {
		if b := p.inNamespace(other, name); want.takes(b) {
			found = merged(found, b)
		}
	}
	return found
}

// lookupMember finds a name in a class or its bases.
func (p *parser) lookupMember(class *front.Class, name string, want wanted) *binding {
	info := classOf(class)
	if b := p.ownMember(class, name); want.takes(b) {
		return b
	}
	var vague *binding
	for _, base := range allBases(class) {
		if b := p.ownMember(base, name); want.takes(b) {
			return b
		}
		if base.Partial {
			vague = unknownName
		}
	}
	switch {
	case info.dependentBase:
		return dependentName
	case class.Partial:
		return unknownName
	}
	return vague
}

// allBases lists the known direct and indirect bases, each after those that derive from it.
func allBases(class *front.Class) []*front.Class { return classOf(class).allBases }

// derivesFrom reports whether base is the class or one of its bases.
func (p *parser) derivesFrom(class, base *front.Class) bool {
	return class == base || p.completeClass(class) && slices.Contains(allBases(class), base)
}

// lookupByArguments adds the functions of the namespaces that belong to the arguments' types.
func (p *parser) lookupByArguments(funcs []*front.Func, name string, args []front.Expr) []*front.Func {
	var buffer [4]*scope
	spaces := buffer[:0]
	for _, arg := range args {
		spaces = p.associated(spaces, arg.Type(), 0)
	}
	for _, s := range spaces {
		if b := p.inNamespace(s, name); b.funcs != nil {
			funcs = union(funcs, b.funcs)
		}
	}
	return funcs
}

func (p *parser) associated(spaces []*scope, t *front.Type, depth int) []*scope {
	const deepestArgument = 4
	for t.Elem != nil {
		t = t.Elem
	}
	add := func(object front.Object) {
		if s := p.namespaceOf(object); !slices.Contains(spaces, s) {
			spaces = append(spaces, s)
		}
	}
	switch t.Kind {
	case front.Enumeration:
		add(t.Enum)
	case front.Record:
		if depth == 0 {
			p.completeClass(t.Class)
		}
		add(t.Class)
		for _, base := range allBases(t.Class) {
			add(base)
		}
		for _, arg := range t.Class.TemplateArgs {
			if arg.Type != nil && depth < deepestArgument {
				spaces = p.associated(spaces, arg.Type, depth+1)
			}
		}
	}
	return spaces
}

func (p *parser) namespaceOf(object front.Object) *scope {
	for ; object != nil; object = object.Declared().Parent {
		if namespace, ok := object.(*front.Namespace); ok {
			return namespace.Impl.(*scope)
		}
	}
	return p.global
}

// surelyUndeclared reports whether a name that was not found cannot be declared anywhere unseen.
func (p *parser) surelyUndeclared(name string) bool {
	if p.unit.Incomplete || len(p.unit.Missing) > 0 || p.skippedNames[name] || strings.HasPrefix(name, "__") {
		return false
	}
	if slices.Contains(p.source.ModelHeaders, "omp.h") && compilers.AddsToOpenMP(p.options, name) {
		return false
	}
	for s := p.scope; s != nil; s = s.parent {
		if class := s.class(); class != nil && p.lookupMember(class, name, anyName) == unknownName {
			return false
		}
	}
	// Neither a partial model header nor the build's flags excuse an item of a clause's list.
	return p.sections || !p.source.Models.Partial() && !p.mayComeFromFlags(name)
}

// mayComeFromFlags reports whether a name looks like a macro, while nothing is known of the build that could define it.
func (p *parser) mayComeFromFlags(name string) bool {
	return !p.options.FlagsKnown && p.options.Compiler == front.AnyCompiler && name == strings.ToUpper(name)
}
