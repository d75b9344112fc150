package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

type funcInfo struct {
	candidate bool       // a region may call it
	signature *signature // of the definition, or else of the latest declaration
	refQual   front.Kind
	body      *site // until it is read

	template *template     // if it is the pattern of one
	source   *template     // if it is an instance of one
	args     []templateArg // of an instance
	explicit bool          // an explicit specialization
	friendOf *front.Class  // if only this instance of a class template declares it

	constraint     front.Answer // whether its trailing requires-clause holds
	constraintText string

	directives   []directiveText // those that stand before it, which each instance gets too
	hostTwin     bool            // constexpr, but kept on the host by a device overload
	unknownMacro bool
	settled      bool // what a defaulted or implicit member does is worked out
	listed       bool
	needed       bool
}

func funcOf(f *front.Func) *funcInfo { return f.Impl.(*funcInfo) }

// function declares a function and reads what follows its declarator. It reports whether that was a body.
func (p *parser) function(s *specifiers, d *declarator, h *header) bool {
	home := p.homeOfFunction(s, d)
	own := p.ownHeader(h, &d.name)
	f := p.newFunc(s, d, home)
	p.functionTail(f, d, own != nil || h != nil)
	hasBody := p.kind == token.LBrace || p.kind == token.Try || p.kind == token.Colon && f.Kind == front.Constructor
	f.Decls[0].Definition = hasBody || f.Defaulted || f.Deleted
	p.registerOutside(h, &d.name)
	switch {
	case s.friend && p.isUnresolvedFriend(f, d, own):
		p.befriend(nil)
		p.publish(f)
	case own != nil && len(own.params) > 0:
		f = p.functionTemplate(f, s, d, home, own)
	case own != nil || d.name.hasArgs || h != nil && h.instantiates:
		f = p.functionSpecialization(f, d, home, h)
	default:
		f = p.declareFunc(f, d, home)
	}
	if s.friend {
		p.befriend(f)
		if hasBody && p.instance != 0 && len(f.Decls) == 1 {
			funcOf(f).friendOf = p.scope.home().class()
		}
		if own != nil {
			p.befriend(nil)
		}
	}
	p.record(f)
	if d.signature != nil {
		p.declared.scope = d.signature.scope
	}
	if hasBody {
		p.definition(f, d)
	}
	return hasBody
}

// isUnresolvedFriend reports whether a friend's declaration cannot be tied to one function:
// it names a template's instance or a member of an unknown class, or stands in a template as written.
func (p *parser) isUnresolvedFriend(f *front.Func, d *declarator, own *header) bool {
	inUnknownClass := d.name.qualified && d.name.in == nil
	return f.Templated && own == nil || d.name.hasArgs || inUnknownClass || p.inPattern()
}

func (p *parser) inPattern() bool {
	class := p.scope.home().class()
	return class != nil && class.Templated
}

func (p *parser) homeOfFunction(s *specifiers, d *declarator) *scope {
	switch {
	case d.name.in != nil:
		return d.name.in
	case d.name.qualified:
		return d.scope.home()
	case s.friend:
		return p.scope.nearest(namespaceScope)
	}
	return p.scope.home()
}

// newFunc makes the function that a declarator describes, without declaring it.
func (p *parser) newFunc(s *specifiers, d *declarator, home *scope) *front.Func {
	if d.signature == nil {
		d.signature = p.signatureOf(d.typ, d)
	}
	info := &funcInfo{signature: d.signature, refQual: d.signature.refQual, constraint: front.Yes}
	f := &front.Func{
		Entity: p.entity(d.name.text, d.name.pos, home), Kind: d.name.kind, Type: d.typ, Params: d.signature.params,
		Static: s.static, Inline: s.inline, Constexpr: s.constexpr, Explicit: s.explicit, Virtual: s.virtual,
		Noexcept: d.signature.noexcept, ExternC: p.externC || !p.cxx,
	}
	f.Impl, f.Attrs = info, append(s.attrs[:len(s.attrs):len(s.attrs)], d.attrs...)
	if home.kind == blockScope {
		f.Parent = p.scope.nearest(namespaceScope).owner
	}
	if class := home.class(); class != nil {
		isAllocator := len(f.Name) > len("operator ") && f.Name[:len("operator ")] == "operator " && f.Kind != front.Conversion
		f.Static = f.Static || isAllocator && f.Name != "operator co_await"
		if s.typ == nil && f.Kind == front.OrdinaryFunc && !d.name.operator {
			f.Kind, d.name.kind = front.Constructor, front.Constructor
		}
	}
	if f.Kind == front.Conversion {
		f.Type = withResult(f.Type, d.name.converts)
	}
	// A macro from a missing header may have opened the class of "~T() {...}".
	if f.Class() == nil && f.Kind == front.Destructor {
		f.Kind = front.OrdinaryFunc
	}
	f.Written, f.Deduced = writtenSpace(f.Attrs), hasPlaceholder(f.Type.Elem)
	f.Decls = []front.Decl{{Span: p.span(s.first), Name: f.Pos, Attrs: slices.Clip(f.Attrs), Written: f.Written}}
	info.unknownMacro = s.mayHideSpace() || d.unknownMacro || d.name.qualified && d.name.in == nil
	adoptParams(f, d.signature)
	if p.instance == 0 {
		p.asWritten[f.Pos.Token()] = f
	} else if pattern := p.asWritten[f.Pos.Token()]; pattern != nil && pattern.Templated {
		f.Pattern = pattern
	}
	return f
}

// signatureOf makes up the parameters of a function that is declared through a typedef.
func (p *parser) signatureOf(t *front.Type, d *declarator) *signature {
	sig := &signature{scope: &scope{parent: d.scope}, variadic: t.Variadic}
	for _, param := range t.Params {
		sig.params = append(sig.params, &front.Var{Entity: p.entity("", d.name.pos, sig.scope), Kind: front.Param, Type: param})
	}
	return sig
}

// adoptParams makes a signature's parameters the function's own. Default arguments carry over.
func adoptParams(f *front.Func, sig *signature) {
	for i, param := range sig.params {
		param.Parent = f
		if i < len(f.Params) && param.Init == nil {
			param.Init = f.Params[i].Init
		}
	}
	f.Params, sig.scope.owner, funcOf(f).signature = sig.params, f, sig
}

// functionTail: [requires constraint] [= 0 | = default | = delete]
func (p *parser) functionTail(f *front.Func, d *declarator, isPattern bool) {
	if p.accept(token.Requires) {
		outer, first := p.scope, p.at
		p.scope = d.signature.scope
		if holds := p.constraint(); !isPattern && !p.templated {
			funcOf(f).constraint = holds
		}
		funcOf(f).constraintText = p.spelling(first)
		p.scope = outer
	}
	if !p.accept(token.Assign) {
		return
	}
	f.Defaulted, f.Deleted, f.Pure = p.kind == token.Default, p.kind == token.Delete, p.kind == token.Number
	f.Defined = f.Defaulted
	if p.next(); p.kind == token.LParen {
		p.skipGroup()
	}
}

// declareFunc enters a function into its scope, and returns the earlier one if it declares that again.
func (p *parser) declareFunc(f *front.Func, d *declarator, home *scope) *front.Func {
	key := d.name.key()
	earlier := p.earlierFunc(f, home, key, d.name.qualified)
	if earlier == nil && home.kind == blockScope {
		if earlier = p.earlierFunc(f, p.scope.nearest(namespaceScope), key, false); earlier != nil {
			p.addFunc(home, key, earlier, f.Pos)
		}
	}
	if earlier != nil {
		p.mergeFunc(earlier, f)
		return earlier
	}
	if class := home.class(); class != nil {
		p.addMethod(class, f, key)
	}
	p.addFunc(home, key, f, f.Pos)
	p.publish(f)
	return f
}

// publish finishes the first declaration of a function.
func (p *parser) publish(f *front.Func) {
	p.settleSpace(f)
	if p.inProject() {
		p.listFunc(f)
	}
}

func (p *parser) earlierFunc(f *front.Func, home *scope, key string, qualified bool) *front.Func {
	b := home.own(key)
	if b == nil {
		return nil
	}
	if home.kind == classScope && !qualified {
		return p.clashingMember(b.funcs, f)
	}
	var similar []*front.Func
	for _, earlier := range b.funcs {
		if p.cxx && !qualified && firstClassOf(earlier) != firstClassOf(f) {
			continue
		}
		if earlier.Model != f.Model || earlier.Parent != f.Parent || !sameTemplateHead(earlier, f) {
			continue
		}
		if !p.cxx || sameSignature(earlier, f) && !p.overloadsBySpace(earlier, f) {
			return earlier
		}
		if len(earlier.Params) == len(f.Params) && earlier.Type.Qual == f.Type.Qual && !earlier.Defined {
			similar = append(similar, earlier)
		}
	}
	// A qualified definition must define something, even if its types are spelled in a way that is not recognised.
	if qualified && len(similar) == 1 && (f.Class() != nil || !sameSignature(similar[0], f)) {
		return similar[0]
	}
	return nil
}

// firstClassOf returns the class in a function's first parameter, which tells most overloads apart quickly.
func firstClassOf(f *front.Func) *front.Class {
	if len(f.Type.Params) == 0 {
		return nil
	}
	t := f.Type.Params[0]
	for t.Elem != nil {
		t = t.Elem
	}
	return t.Class
}

func sameSignature(a, b *front.Func) bool {
	if a.Type.Qual != b.Type.Qual || a.Type.Variadic != b.Type.Variadic || funcOf(a).refQual != funcOf(b).refQual ||
		funcOf(a).constraintText != funcOf(b).constraintText || !slices.EqualFunc(a.Type.Params, b.Type.Params, sameParameter) {
		return false
	}
	return funcOf(a).template == nil && a.Kind != front.Conversion || sameType(a.Type.Elem, b.Type.Elem)
}

// sameParameter tells unknown types apart by their names.
func sameParameter(a, b *front.Type) bool {
	if !sameType(a, b) {
		return false
	}
	for a.Elem != nil {
		a, b = a.Elem, b.Elem
	}
	return a.Kind != front.Unknown || a.Alias == nil || b.Alias == nil || a.Alias.Name == b.Alias.Name
}

// mergeFunc adds what a later declaration says to the first.
func (p *parser) mergeFunc(first, again *front.Func) {
	first.Decls = append(first.Decls, again.Decls...)
	first.Attrs = append(slices.Clip(first.Attrs), again.Attrs...)
	first.Inline = first.Inline || again.Inline
	first.Defaulted = first.Defaulted || again.Defaulted
	first.Defined = first.Defined || again.Defined
	funcOf(first).unknownMacro = funcOf(first).unknownMacro || funcOf(again).unknownMacro
	if funcOf(first).signature.oldStyle && !first.Defined {
		first.Type = again.Type
		adoptParams(first, funcOf(again).signature)
	}
	for i, param := range again.Params {
		if i < len(first.Params) && first.Params[i].Init == nil {
			first.Params[i].Init = param.Init
		}
		param.Parent = first
	}
	funcOf(again).signature.scope.owner = first
	if p.instance == 0 {
		p.asWritten[again.Pos.Token()] = first
	}
	first.Written = writtenSpace(first.Attrs)
	p.settleSpace(first)
}

func (p *parser) addMethod(class *front.Class, f *front.Func, key string) {
	class.Methods = append(class.Methods, f)
	for _, base := range allBases(class) {
		b := classOf(base).scope.own(key)
		if b == nil || !base.Polymorphic {
			continue
		}
		for _, inherited := range b.funcs {
			overridden := func(other *front.Func) bool { return slices.Contains(other.Overrides, inherited) }
			if inherited.Virtual && sameSignature(inherited, f) && !slices.ContainsFunc(f.Overrides, overridden) {
				f.Virtual, f.Overrides = true, append(f.Overrides, inherited)
			}
		}
	}
	class.Polymorphic = class.Polymorphic || f.Virtual
}

// definition remembers where a function's body is, and passes over it.
func (p *parser) definition(f *front.Func, d *declarator) {
	if info := funcOf(f); info.body == nil && f.Body == nil || f.Pattern != nil && p.instance == 0 {
		adoptParams(f, d.signature)
		info.body = &site{at: p.at, instance: p.instance, scope: d.signature.scope, templated: f.Templated}
		f.Defined = true
		f.Inline = f.Inline || p.scope.home().kind == classScope
	}
	isTry := p.accept(token.Try)
	if p.kind == token.Colon {
		// In the member initialisers, a brace that follows a name is an initialiser.
		atBody := func() bool {
			return p.kind == token.LBrace && p.kindAt(p.at-1) != token.Ident && p.kindAt(p.at-1) != token.Greater
		}
		for p.kind != token.EOF && p.kind != token.Semicolon && p.kind != token.RBrace && !atBody() {
			p.skipGroup()
		}
	}
	if p.kind != token.LBrace {
		p.fail("'{'")
	}
	for p.skipGroup(); isTry && p.accept(token.Catch); p.skipGroup() {
		p.skipGroup()
	}
}
