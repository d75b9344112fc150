package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// specialKind reports which special member a function is, if any.
func specialKind(f *front.Func) (front.Special, bool) {
	assigns := f.Name == "operator="
	switch {
	case f.Kind == front.Destructor:
		return front.TheDestructor, true
	case f.Kind != front.Constructor && !assigns || funcOf(f).template != nil:
		return 0, false
	case !assigns && takes(f, 0):
		return front.DefaultConstructor, true
	case len(f.Type.Params) == 0 || !takes(f, 1) || f.Type.Params[0].NonReference().Class != f.Class() || f.Type.Params[0].Kind == front.MemberPointer:
		return 0, false
	}
	moves := f.Type.Params[0].Kind == front.RValueRef
	switch {
	case assigns && moves:
		return front.MoveAssignment, true
	case assigns:
		return front.CopyAssignment, true
	case moves:
		return front.MoveConstructor, true
	}
	return front.CopyConstructor, true
}

func declares(class *front.Class, kinds ...front.Special) bool {
	return slices.ContainsFunc(class.Methods, func(f *front.Func) bool {
		kind, isSpecial := specialKind(f)
		return isSpecial && slices.Contains(kinds, kind)
	})
}

// implicitMember returns the special member that the compiler declares for a complete class, or nil.
func (p *parser) implicitMember(class *front.Class, which front.Special) *front.Func {
	info := classOf(class)
	if info.implicitMade[which] {
		return info.implicit[which]
	}
	info.implicitMade[which] = true
	moves := which == front.MoveConstructor || which == front.MoveAssignment
	switch {
	case declares(class, which):
		return nil
	case which == front.DefaultConstructor && slices.ContainsFunc(class.Methods, func(f *front.Func) bool { return f.Kind == front.Constructor }):
		return nil
	case moves && declares(class, front.CopyConstructor, front.CopyAssignment, front.MoveConstructor, front.MoveAssignment, front.TheDestructor):
		return nil
	}
	f := newImplicitMember(class, which)
	info.implicit[which] = f
	p.settleSpecial(f)
	if which == front.CopyConstructor || which == front.CopyAssignment {
		f.Deleted = f.Deleted || declares(class, front.MoveConstructor, front.MoveAssignment)
	}
	if moves && f.Deleted {
		info.implicit[which] = nil
	}
	return info.implicit[which]
}

func newImplicitMember(class *front.Class, which front.Special) *front.Func {
	self, sig := classOf(class).typ, &signature{scope: &scope{}}
	f := &front.Func{
		Entity: front.Entity{Name: class.Name, Pos: class.Pos, Parent: class, Model: class.Model, Templated: class.Templated},
		Kind:   front.Constructor, Implicit: true, Inline: true, Defined: true,
	}
	f.Impl = &funcInfo{constraint: front.Yes}
	result := voidType
	switch which {
	case front.CopyConstructor, front.CopyAssignment:
		sig.params = []*front.Var{{Kind: front.Param, Type: referenceTo(qualified(self, front.Const), front.LValueRef)}}
	case front.MoveConstructor, front.MoveAssignment:
		sig.params = []*front.Var{{Kind: front.Param, Type: referenceTo(self, front.RValueRef)}}
	case front.TheDestructor:
		f.Name, f.Kind = "~"+class.Name, front.Destructor
	}
	if which == front.CopyAssignment || which == front.MoveAssignment {
		f.Name, f.Kind, result = "operator=", front.OrdinaryFunc, referenceTo(self, front.LValueRef)
	}
	f.Type = sig.functionType(result)
	adoptParams(f, sig)
	return f
}

func (p *parser) withImplicit(class *front.Class, key string, kinds ...front.Special) (funcs []*front.Func) {
	if b := classOf(class).scope.own(key); b != nil {
		funcs = slices.Clip(b.funcs)
	}
	for _, which := range kinds {
		if f := p.implicitMember(class, which); f != nil {
			funcs = append(funcs, f)
		}
	}
	return funcs
}

// constructors lists the declared, implicit and inherited constructors of a complete class.
func (p *parser) constructors(class *front.Class) []*front.Func {
	info := classOf(class)
	if info.constructors != nil {
		return info.constructors
	}
	funcs := p.withImplicit(class, constructorKey, front.DefaultConstructor, front.CopyConstructor, front.MoveConstructor)
	for _, base := range info.inheritsFrom {
		if base == class || !base.Defined {
			continue
		}
		for _, f := range p.constructors(base) {
			if which, isSpecial := specialKind(f); !isSpecial || which == front.DefaultConstructor && !f.Implicit {
				funcs = append(funcs, f)
			}
		}
	}
	info.constructors = funcs
	return funcs
}

func (p *parser) assignments(class *front.Class) []*front.Func {
	if !class.Defined {
		return nil
	}
	return p.withImplicit(class, "operator=", front.CopyAssignment, front.MoveAssignment)
}

// special chooses a special member of a type, or of an array's elements.
func (p *parser) special(t *front.Type, which front.Special) choice {
	t = t.NonReference().Element()
	switch {
	case !t.Known():
		return choice{result: unknownType}
	case t.Kind != front.Record || !p.cxx:
		return choice{viable: front.Yes, result: t}
	case !p.completeClass(t.Class) || t.Class.Templated:
		return choice{result: unknownType}
	}
	at := t.Class.Pos
	r := &request{at: at}
	source := referenceTo(t, front.LValueRef)
	if which == front.MoveConstructor || which == front.MoveAssignment {
		source = referenceTo(t, front.RValueRef)
	}
	switch which {
	case front.TheDestructor:
		r.funcs = p.withImplicit(t.Class, destructorKey, which)
	case front.DefaultConstructor:
		r.funcs = p.constructors(t.Class)
	case front.CopyConstructor, front.MoveConstructor:
		r.funcs, r.args = p.constructors(t.Class), []front.Expr{operandOf(at, source)}
	default:
		r.funcs, r.args = p.assignments(t.Class), []front.Expr{operandOf(at, source)}
		r.object = operandOf(at, referenceTo(t.Unqualified(), front.LValueRef))
	}
	chosen := p.resolve(r)
	if isOpenClass(t) && chosen.viable == front.No {
		chosen.viable = front.Maybe
	}
	return chosen
}

// settleSpecial works out what an implicit or defaulted member calls, and so whether it is deleted or trivial.
func (p *parser) settleSpecial(f *front.Func) {
	info, class := funcOf(f), f.Class()
	if class == nil { // a macro from a missing header has opened it
		return
	}
	which, isSpecial := specialKind(f)
	if info.settled || !isSpecial || !class.Defined {
		return
	}
	info.settled = true
	caller := p.caller
	p.caller = nil
	f.Trivial = !class.Polymorphic && !class.Partial || which == front.TheDestructor && !f.Virtual && !class.Partial
	for _, base := range class.Bases {
		p.addPart(f, base.Type, which)
		f.Trivial = f.Trivial && (!base.Virtual || which == front.TheDestructor)
	}
	for _, field := range class.Fields {
		if which == front.DefaultConstructor {
			if p.needInit(field); field.Init != nil {
				f.Inits = append(f.Inits, &front.MemberInit{Span: spanOf(field.Init, field.Init), Field: field, Init: field.Init})
				f.Trivial = false
				continue
			}
		}
		fixed := field.Type.IsReference() || field.Type.IsConst() && field.Type.Element().IsScalar()
		if fixed && !class.Union && (which == front.DefaultConstructor || which == front.CopyAssignment || which == front.MoveAssignment) {
			f.Deleted = true
		}
		if !field.Type.IsReference() {
			p.addPart(f, field.Type, which)
		}
	}
	p.caller = caller
	if p.gpu {
		p.inferSpecialSpace(f)
	}
}

func (p *parser) addPart(f *front.Func, t *front.Type, which front.Special) {
	if t.Element().Kind != front.Record {
		f.Trivial = f.Trivial && t.Element().Known()
		return
	}
	if len(f.Params) == 1 && f.Type.Params[0].NonReference().IsConst() {
		t = qualified(t, front.Const)
	}
	chosen := p.special(t, which)
	if f.Implicit && chosen.f == nil && chosen.viable == front.No && len(f.Params) == 1 {
		// A part that copies only from non-const objects passes that on to the implicit member.
		chosen = p.special(t.Unqualified(), which)
	}
	if chosen.viable == front.No && (f.Defaulted || f.Implicit) || chosen.f != nil && p.accessible(chosen.f, f.Class()) == front.No {
		f.Deleted = f.Deleted || f.Defaulted || f.Implicit
	}
	if f.Trivial = f.Trivial && chosen.f != nil && chosen.f.Trivial; chosen.f != nil && !slices.Contains(f.Parts, chosen.f) {
		f.Parts = append(f.Parts, chosen.f)
	}
}

// destructorParts lists the destructors that run after a destructor's own body.
func (p *parser) destructorParts(f *front.Func) {
	class := f.Class()
	if class == nil || class.Union {
		return
	}
	for _, field := range class.Fields {
		if !field.Type.IsReference() {
			p.addPart(f, field.Type, front.TheDestructor)
		}
	}
	for _, base := range class.Bases {
		p.addPart(f, base.Type, front.TheDestructor)
	}
}
