package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// varInfo is the Impl of the few variables that need one.
type varInfo struct {
	isOpenPack  bool
	pendingInit *site
	needed      bool
	listed      bool
}

var plainVar varInfo

// varOf returns what is known about a variable, for reading only.
func varOf(v *front.Var) *varInfo {
	if info, ok := v.Impl.(*varInfo); ok {
		return info
	}
	return &plainVar
}

func ownVarInfo(v *front.Var) *varInfo {
	if v.Impl == nil {
		v.Impl = &varInfo{}
	}
	return varOf(v)
}

// variable declares a variable or field, and reads its initialiser.
func (p *parser) variable(s *specifiers, d *declarator, h *header) {
	if h != nil && p.variableTemplate(s, d, h) {
		return
	}
	home := p.scope.home()
	if d.name.in != nil {
		home = d.name.in
	}
	v := p.newVar(s, d, home)
	if v.Kind == front.Field && p.accept(token.Colon) {
		v.BitField = true
		p.conditional()
	}
	hasInit := p.kind == token.Assign || p.kind == token.LBrace || p.kind == token.LParen
	defines := hasInit || !s.extern && (v.Kind != front.StaticMember || d.name.qualified)
	v = p.declareVar(v, d, home)
	outer := p.scope
	p.scope = d.scope
	switch {
	case hasInit && p.initialiserCanWait(v):
		from := p.here()
		ownVarInfo(v).pendingInit = &from
		p.skipInitialiser()
	case hasInit || defines && v.Kind != front.Field:
		p.initialise(v)
	}
	p.scope = outer
	if v.Kind == front.Global || v.Kind == front.StaticMember {
		v.Decls = append(v.Decls, front.Decl{
			Span: p.span(s.first), Name: d.name.pos, Definition: defines, Attrs: append(s.attrs[:len(s.attrs):len(s.attrs)], d.attrs...),
		})
	}
	p.record(v)
}

func (p *parser) newVar(s *specifiers, d *declarator, home *scope) *front.Var {
	v := p.vars.New()
	*v = front.Var{
		Entity: p.entity(d.name.text, d.name.pos, home), Type: d.typ,
		Static: s.static, Extern: s.extern, ThreadLocal: s.threadLocal, Register: s.register,
		Constexpr: s.constexpr, Inline: s.inline, Mutable: s.mutable, ExternC: p.externC,
	}
	v.Attrs = append(s.attrs[:len(s.attrs):len(s.attrs)], d.attrs...)
	if s.constexpr {
		v.Type = qualified(v.Type, front.Const)
	}
	if hasAttr(v.Attrs, "vector_size", "ext_vector_type") {
		v.Type = unknownType
	}
	v.Memory = p.memoryOf(v.Attrs, s.unknownMacro || s.mayHideSpace() && home.kind == namespaceScope || d.unknownMacro)
	switch {
	case home.kind == classScope && (s.static || d.name.qualified):
		v.Kind = front.StaticMember
	case home.kind == classScope:
		v.Kind = front.Field
	case home.kind == blockScope && (!s.extern || v.Memory == front.SharedMemory):
		v.Kind = front.Local
	case home.kind == blockScope:
		v.Parent = p.scope.nearest(namespaceScope).owner
	}
	return v
}

// declareVar enters a variable into its scope, and returns the earlier one if it declares that again.
func (p *parser) declareVar(v *front.Var, d *declarator, home *scope) *front.Var {
	if v.Kind == front.Field || v.Kind == front.Local {
		if class := home.class(); class != nil {
			class.Fields = append(class.Fields, v)
			if elem := v.Type.Element(); elem.Kind == front.Record {
				p.completeClass(elem.Class)
			}
		}
		p.declare(home, v)
		return v
	}
	earlier := home.own(v.Name)
	if home.kind == blockScope {
		earlier = p.scope.nearest(namespaceScope).own(v.Name)
	}
	if earlier != nil {
		if first, isVar := earlier.object.(*front.Var); isVar && first.Model == v.Model && first.Kind == v.Kind {
			mergeVar(first, v)
			if home.kind == blockScope {
				p.define(home, v.Name, v.Pos).object = first
			}
			return first
		}
	}
	if class := home.class(); class != nil {
		class.Statics = append(class.Statics, v)
	}
	if !d.name.qualified || d.name.in != nil {
		p.declare(home, v)
	}
	if p.origin(v.Pos.Token()) <= front.ProjectHeader && (p.instance == 0 || v.Memory > front.UnknownMemory) {
		p.listVar(v)
	}
	return v
}

func mergeVar(first, again *front.Var) {
	if !first.Type.Known() || first.Type.Kind == front.Array && again.Type.Kind == front.Array && again.Type.Len != front.NoLength {
		first.Type = again.Type
	}
	first.Attrs = append(first.Attrs, again.Attrs...)
	first.Memory = max(first.Memory, again.Memory)
	first.Extern = first.Extern && again.Extern
	first.Constexpr = first.Constexpr || again.Constexpr
	first.ThreadLocal = first.ThreadLocal || again.ThreadLocal
}

// initialiserCanWait reports whether nothing that follows depends on a variable's initialiser.
// A field's must wait for the rest of its class.
func (p *parser) initialiserCanWait(v *front.Var) bool {
	switch {
	case v.Kind == front.Field:
		return true
	case v.Kind == front.Local || hasPlaceholder(v.Type) || v.Type.Len == front.NoLength:
		return false
	}
	return p.instance != 0 || p.origin(p.at) != front.MainFile && !v.Templated
}

// skipInitialiser passes to the comma or semicolon that ends an initialiser.
func (p *parser) skipInitialiser() {
	for p.kind != token.Semicolon && p.kind != token.Comma && p.kind != token.RBrace && p.kind != token.EOF {
		if p.kind == token.Less && p.kindAt(p.at-1).IsWord() {
			if end := p.endOfAngles(p.at); end != 0 {
				p.seek(end)
				continue
			}
		}
		p.skipGroup()
	}
}

// needInit reads an initialiser that was left for later.
func (p *parser) needInit(v *front.Var) {
	if v.Init == nil && v.Kind == front.StaticMember && varOf(v).pendingInit == nil && v.Class() != nil {
		p.attachDefinitions(v.Class(), v.Name)
	}
	if from := varOf(v).pendingInit; from != nil {
		varOf(v).pendingInit = nil
		p.replay(*from, func() {
			p.initialise(v)
			if p.broken {
				p.recoverAt(from.at, from.at)
			}
		})
	}
}

// initialise: [= clause | (arguments) | {list}]
func (p *parser) initialise(v *front.Var) {
	outer := p.initialising
	p.initialising = v
	init := p.initializer()
	if init.style == defaultInit {
		init.span = front.Span{First: v.Pos, Last: v.Pos}
	}
	v.Type = p.deducePlaceholder(v.Type, init)
	v.Init = p.initialize(v.Type, init)
	if v.Type.Kind == front.Array && v.Type.Len == front.NoLength && v.Init != nil {
		v.Type = arrayOf(v.Type.Elem, p.lengthOf(v.Init, v.Type.Elem))
	}
	p.initialising = outer
}

// lengthOf returns the length that an initialiser gives an array.
func (p *parser) lengthOf(init front.Expr, elem *front.Type) int64 {
	list, isList := init.(*front.InitList)
	switch {
	case !isList && init.Type().Kind == front.Array && init.Type().Len >= 0:
		return init.Type().Len
	case !isList || list.Designated:
		return front.UnknownLength
	}
	for _, e := range list.Elems {
		_, isPack := e.(*front.Opaque)
		bracesLeftOut := !elem.IsScalar() && e.Type().Kind != elem.Kind || elem.IsInteger() && e.Type().Kind == front.Array
		if isPack || bracesLeftOut {
			return front.UnknownLength
		}
	}
	return int64(len(list.Elems))
}

// declaredVars returns the variables of the latest declaration.
func (p *parser) declaredVars() (vars []*front.Var) {
	for _, object := range p.declared.objects {
		if v, isVar := object.(*front.Var); isVar {
			vars = append(vars, v)
		}
	}
	return vars
}
