package parse

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/models"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// scope is a scoping unit, or a construct with names of its own.
type scope struct {
	host    *scope
	owner   front.Object // the *front.Func or *front.Namespace that it is, or is in
	file    *File
	names   map[string]front.Object
	uses    []use
	renamed bool // one of them renames something
	// parent is the module or submodule that a submodule extends.
	parent string
	// outer remembers what the names that it does not declare have meant.
	outer map[string]meaning

	construct bool          // it gets no variables by implicit typing
	block     *front.Scoped // of a block construct
	// sealed is set for an interface body that does not import everything.
	sealed  bool
	imports []string
	// open is set if a part of its declarations could not be read.
	open     bool
	implicit *[26]*front.Type // nil entries have no type; nil as a whole asks the host
	saveAll  bool
	onDevice bool            // it has the names of cudadevice, unless something else declares them
	private  bool            // names are private unless access says otherwise
	access   map[string]bool // true for public
	commons  map[string]*front.CommonBlock
	declared []*variable
	model    *models.Module
}

// use is a use statement.
type use struct {
	module    string
	intrinsic bool
	only      bool
	names     []rename
}

type rename struct{ local, remote string }

// meaning is the outcome of a lookup. If there is no object, unknown tells whether
// something that was not read may declare the name, and imported whether it surely does.
type meaning struct {
	object            front.Object
	unknown, imported bool
}

func (m meaning) settled() bool { return m.object != nil || m.imported }

type moduleKey struct {
	name      string
	user      *File
	intrinsic bool
}

type export struct {
	module *Module
	name   string
}

func (p *parser) openScope(owner front.Object) *scope {
	p.scope = &scope{host: p.scope, owner: owner, file: p.file, names: map[string]front.Object{}}
	return p.scope
}

func (p *parser) openConstruct() *scope {
	s := p.openScope(p.scope.owner)
	s.construct = true
	return s
}

func (p *parser) closeScope() { p.scope = p.scope.host }

// lookup finds a name by local declaration, use association or host association.
func (p *parser) lookup(name string) meaning { return p.lookupIn(p.scope, name) }

func (p *parser) lookupIn(s *scope, name string) meaning {
	for s != nil && s.construct && s.uses == nil && !s.open {
		if object := s.names[name]; object != nil {
			return meaning{object: object}
		}
		s = s.host
	}
	if s == nil {
		return meaning{}
	} else if object := s.names[name]; object != nil {
		return meaning{object: object}
	}
	remembers := s.file == p.file && !p.specified
	if m, known := s.outer[name]; known && remembers {
		return m
	}
	m := p.fromUses(s, name)
	if !m.settled() && (!s.sealed || slices.Contains(s.imports, name)) {
		unknown := m.unknown
		m = p.fromHost(s, name)
		m.unknown = m.unknown || unknown
	}
	if s.onDevice && !m.settled() {
		own := p.fromModule(use{module: "cudadevice"}, s, name)
		m.object, m.unknown = own.object, m.unknown || own.unknown
	}
	m.unknown = m.unknown || s.open || strings.Contains(name, "${")
	if remembers && (m.object != nil || m.unknown) {
		if s.outer == nil {
			s.outer = map[string]meaning{}
		}
		s.outer[name] = m
	}
	return m
}

func (p *parser) fromHost(s *scope, name string) meaning {
	if s.parent == "" {
		return p.lookupIn(s.host, name)
	}
	parent := p.module(use{module: s.parent}, s)
	if parent == nil || parent.scope == s {
		return meaning{unknown: true}
	}
	p.enter()
	defer p.leave()
	return p.lookupIn(parent.scope, name)
}

func (p *parser) fromUses(s *scope, name string) (m meaning) {
	for _, u := range s.uses {
		for _, r := range u.names {
			if r.local == name {
				m = p.fromModule(u, s, r.remote)
				m.unknown, m.imported = m.object == nil, true
				return m
			}
		}
	}
	for _, u := range s.uses {
		if u.only || s.renamed && s.renames(u.module, name) {
			continue
		}
		found := p.fromModule(u, s, name)
		if found.settled() {
			return found
		}
		m.unknown = m.unknown || found.unknown
	}
	return m
}

// renames reports whether a use statement gives one of the module's names another.
func (s *scope) renames(module, name string) bool {
	for _, u := range s.uses {
		if u.module == module && slices.ContainsFunc(u.names, func(r rename) bool { return r.remote == name && r.local != name }) {
			return true
		}
	}
	return false
}

// fromModule returns what a module makes public under a name.
func (p *parser) fromModule(u use, user *scope, name string) meaning {
	module := p.module(u, user)
	if module == nil {
		return meaning{unknown: true}
	}
	s := module.scope
	if public, said := s.access[name]; !public && (said || s.private) {
		return meaning{unknown: s.open}
	} else if object := s.names[name]; object != nil {
		return meaning{object: object}
	}
	key := export{module, name}
	m, known := p.exported[key]
	if known || len(s.uses) == 0 && s.model == nil {
		m.unknown = m.unknown || s.open
		return m
	}
	p.exported[key] = meaning{unknown: true} // for modules that use each other
	p.enter()
	m = p.fromUses(s, name)
	p.leave()
	if s.model != nil && m.object == nil {
		if signature, ok := s.model.Procedure(name); ok {
			m.object = p.modelled(name, signature, s.owner)
		}
		m.unknown = m.unknown || s.model.MayHave(name)
	}
	m.unknown = m.unknown || s.open
	p.exported[key] = m
	return m
}

// module finds the module of a use statement, and notes that the unit rests on it.
func (p *parser) module(u use, user *scope) *Module {
	key := moduleKey{u.module, user.file, u.intrinsic}
	module, known := p.found[key]
	if known {
		return module
	}
	if module = user.file.Modules[u.module]; module == nil || u.intrinsic {
		module = p.findModule(u, user.file)
	}
	p.found[key] = module
	if module != nil && !p.touched[module] {
		p.touched[module], p.files[module.File.serial] = true, module.File
		if module.File != p.file {
			p.unit.Imported = append(p.unit.Imported, module.directives...)
			p.unit.Incomplete = p.unit.Incomplete || module.File.source.Incomplete
		}
	}
	return module
}

func (p *parser) findModule(u use, user *File) *Module {
	// A project's own omp_lib or mpi is a stub for builds without the library.
	if model := models.Find(u.module); model != nil {
		return modelModule(model)
	} else if u.intrinsic || p.finder == nil {
		return nil
	}
	module := p.finder.Module(u.module, user.source.Files[0].Path)
	if module == nil && !slices.Contains(p.unit.MissingModules, u.module) {
		p.unit.MissingModules = append(p.unit.MissingModules, u.module)
	}
	return module
}

// unitScope returns the innermost scope that is no construct.
func (s *scope) unitScope() *scope {
	for s.construct {
		s = s.host
	}
	return s
}

// implicitType returns the type that a name has by its first letter, or nil.
func (s *scope) implicitType(name string) *front.Type {
	letter := int(name[0]) - 'a'
	if letter < 0 || letter >= 26 {
		return unknown
	}
	for ; s != nil; s = s.host {
		switch {
		case s.implicit != nil:
			return s.implicit[letter]
		case s.open:
			return unknown
		case s.sealed:
			return defaultImplicit[letter]
		}
	}
	return defaultImplicit[letter]
}

// common returns the common block that the current scope declares, or else a host or a
// module of theirs. If there is none, unknown tells whether there may yet be one.
func (p *parser) common(name string) (block *front.CommonBlock, unknown bool) {
	for s := p.scope; s != nil; s = s.host {
		if block := s.commons[name]; block != nil {
			return block, false
		}
		for _, u := range s.uses {
			module := p.module(u, s)
			if module != nil && module.scope.commons[name] != nil {
				return module.scope.commons[name], false
			}
			unknown = unknown || module == nil || module.scope.open || module.scope.uses != nil
		}
		unknown = unknown || s.open || s.parent != ""
	}
	return nil, unknown
}

func (s *scope) importsByName(name string) bool {
	return slices.ContainsFunc(s.uses, func(u use) bool { return slices.Contains(u.names, rename{name, name}) })
}

func (s *scope) usesModule(name string) bool {
	return slices.ContainsFunc(s.uses, func(u use) bool { return u.module == name })
}

// isOpen reports whether a declaration that was not read may be in force.
func (s *scope) isOpen() bool {
	for ; s != nil; s = s.host {
		if s.open {
			return true
		}
	}
	return false
}

// useStatement = [ "," nature ] [ "::" ] name [ "," [ "only" ":" ] names ]
func (p *parser) useStatement() {
	var u use
	if p.accept(scan.Comma) {
		nature, _ := p.name()
		u.intrinsic = nature == "intrinsic"
	}
	p.accept(scan.DoubleColon)
	u.module, _ = p.name()
	if p.accept(scan.Comma) {
		if u.only = p.word() == "only" && p.peek(1).Kind == scan.Colon; u.only {
			p.at += 2
		}
		for p.is(scan.Name) {
			r := rename{local: p.genericName()}
			if r.remote = r.local; p.accept(scan.Arrow) {
				r.remote, p.scope.renamed = p.genericName(), true
			}
			if u.names = append(u.names, r); !p.accept(scan.Comma) {
				break
			}
		}
	}
	p.scope.uses = append(p.scope.uses, u)
}

// genericName reads a name, or operator(+), assignment(=) or write(formatted) as one.
func (p *parser) genericName() string {
	name, _ := p.name()
	if !p.is(scan.LParen) || name != "operator" && name != "assignment" && name != "read" && name != "write" {
		return name
	}
	inside := p.peek(1).Text
	p.skipParentheses()
	return name + "(" + inside + ")"
}

func (p *parser) accessStatement(public bool) {
	p.accept(scan.DoubleColon)
	if p.is(scan.EOS) {
		p.scope.private = !public
		return
	}
	for more := true; more; more = p.accept(scan.Comma) {
		p.setAccess(p.genericName(), public)
	}
}

func (p *parser) setAccess(name string, public bool) {
	if p.scope.access == nil {
		p.scope.access = map[string]bool{}
	}
	p.scope.access[name] = public
}

func (p *parser) importStatement() {
	if p.accept(scan.Comma) && !p.acceptWord("only") {
		p.scope.sealed = p.scope.sealed && p.word() == "none"
		p.advance()
		return
	}
	_ = p.accept(scan.DoubleColon) || p.accept(scan.Colon)
	if p.is(scan.EOS) && p.scope.sealed {
		p.scope.sealed = false
		if p.scope.implicit == nil {
			p.scope.implicit = &defaultImplicit
		}
	}
	for more := p.is(scan.Name); more; more = p.accept(scan.Comma) {
		p.scope.imports = append(p.scope.imports, p.genericName())
	}
}

// implicitStatement = "none" [ "(" words ")" ] | type "(" letters ")" { "," type "(" letters ")" }
func (p *parser) implicitStatement() {
	var types [26]*front.Type
	if p.acceptWord("none") {
		onlyExternal := p.peek(1).Text == "external" && p.peek(2).Kind == scan.RParen
		if p.skipParentheses(); !onlyExternal {
			p.scope.implicit = &types
		}
		return
	}
	for i := range types {
		types[i] = p.scope.implicitType(string(rune('a' + i)))
	}
	for more := true; more; more = p.accept(scan.Comma) {
		t := p.typeSpec(beforeLetters)
		p.expect(scan.LParen)
		for more := true; more; more = p.accept(scan.Comma) {
			first, _ := p.name()
			last := first
			if p.accept(scan.Minus) {
				last, _ = p.name()
			}
			for i := range types {
				if letter := string(rune('a' + i)); first <= letter && letter <= last {
					types[i] = t
				}
			}
		}
		p.expect(scan.RParen)
	}
	p.scope.implicit = &types
}
