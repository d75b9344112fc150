package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// instance is the way to one instantiation; positions inside it carry its index.
type instance struct {
	object front.Object
	at     front.Pos
	depth  int
}

// newInstance numbers an instantiation. It returns 0 for one that is too deep,
// where what would have ended the recursion may be in text that was not read.
func (p *parser) newInstance(at front.Pos) int {
	depth := p.instances[at.Instance()].depth + 1
	switch {
	case len(p.instances) > token.MaxInstances:
		p.exceed(at.Token(), "number of template instances", token.MaxInstances)
	case depth > token.MaxTemplateDepth/8 && (len(p.unit.Missing) > 0 || len(p.unit.Stats.Skipped) > 0):
		p.skipped(at.Token(), "template recursion with no known end")
		return 0
	case depth > token.MaxTemplateDepth:
		p.exceed(at.Token(), "template depth", token.MaxTemplateDepth)
	}
	p.instances = append(p.instances, instance{at: at, depth: depth})
	return len(p.instances) - 1
}

// memoised returns the template's instance for the arguments, which make fills in the first time.
// Whoever asks meanwhile gets what make has saved so far.
func (t *template) memoised(args []templateArg, create func(save func(instantiation))) instantiation {
	var buffer [96]byte
	key := argsKey(buffer[:0], args)
	if made, exists := t.instances[string(key)]; exists {
		return made
	}
	if t.instances == nil {
		t.instances = map[string]instantiation{}
	}
	name := string(key)
	t.instances[name] = instantiation{typ: unknownType}
	create(func(made instantiation) { t.instances[name] = made })
	return t.instances[name]
}

// specialize returns the type that a class or alias template gives for the arguments.
func (p *parser) specialize(t *template, given []templateArg, at front.Pos) *front.Type {
	isDependent := t.param != nil || t.Templated && t.Class() != nil && t.Class().Templated || anyArg(given, templateArg.isDependent)
	if isDependent && (t.kind == classTemplate || t.param != nil || t.builtin != nil || expandsIntoFixed(t.primary.header, given)) {
		return dependentOn(dependent{template: t, args: given})
	}
	if t.builtin != nil {
		return t.builtin(p, given, at)
	}
	args, outcome := p.completeArgs(t.primary.header, given)
	if outcome == front.No {
		p.invalidIf(!t.model || !anyArg(given, templateArg.isVague), at, "these template arguments do not fit '%s'", t.name)
		return unknownType
	}
	if t.kind == classTemplate {
		return p.classInstance(t, args, at)
	}
	expand := func(save func(instantiation)) {
		var made instantiation
		from := t.primary.header.within(t.primary.from.at, args)
		from.templated = isDependent
		made.outcome = p.replay(from, func() { made.typ = p.typeName() })
		save(made)
	}
	var made instantiation
	if isDependent {
		// Parameters of different templates have equal keys, so this result is not shared.
		expand(func(result instantiation) { made = result })
		if form := formOf(made.typ); !isVague(made.typ) || made.typ.Kind == front.Dependent && form.param == nil && form.template == nil {
			return dependentOn(dependent{template: t, args: given})
		}
		return made.typ
	}
	made = t.memoised(args, expand)
	p.heed(made.outcome, at, "these template arguments do not fit '%s'", t.name)
	return made.typ
}

// expandsIntoFixed reports whether an open expansion stands where a parameter takes one argument.
func expandsIntoFixed(h *header, given []templateArg) bool {
	for i, arg := range given {
		if arg.expands && (i < len(h.params) && !h.params[i].isPack || len(h.params) == 0) {
			return true
		}
	}
	return false
}

// classInstance returns an instance of a class template. Its members are read when they are needed.
func (p *parser) classInstance(t *template, args []templateArg, at front.Pos) *front.Type {
	return t.memoised(args, func(save func(instantiation)) {
		number := p.newInstance(at)
		if number == 0 {
			return
		}
		class := p.newClass(t.name, front.MakePos(t.Pos.Token(), number).Tagged(p.source.Tag), p.global)
		class.Parent, class.Access, class.Model, class.Templated = t.Parent, t.Access, t.model, false
		class.TemplateArgs = publicArgs(args)
		info := classOf(class)
		info.template, info.args, info.vague = t, args, anyArg(args, templateArg.isVague)
		info.scope.parent = t.primary.header.scope.parent
		p.instances[number].object = class
		save(instantiation{typ: info.typ})
	}).typ
}

// chooseDefinition picks the declaration that an instance of a class template is made from.
func (p *parser) chooseDefinition(class *front.Class) {
	info := classOf(class)
	if outer := class.Class(); outer != nil && !info.template.primary.defined {
		p.attachDefinitions(outer, class.Name)
	}
	info.completing = true
	v, bound := p.chooseVariant(info.template, info.args)
	info.completing = false
	switch {
	case v == nil || v.defined && v.pattern == nil: // a variable was declared as a specialization of it
		class.Defined, class.Partial, info.unknownBase, info.vague = true, true, true, true
	case v.defined:
		from := v.header.within(v.from.at, bound)
		if entered := v.head.name.in; entered != nil {
			outer := p.scope
			p.scope = from.scope
			p.enter(entered)
			from.scope, p.scope = p.scope, outer
		}
		from.instance = class.Pos.Instance()
		class.Pos, class.Model = front.MakePos(v.head.name.pos.Token(), from.instance).Tagged(p.source.Tag), v.pattern.Model
		v.head.describe(class)
		info.variant, info.bound, info.pending = v, bound, &from
	}
}

// chooseVariant returns the most specialized declaration that matches, or nil if that cannot be told.
func (p *parser) chooseVariant(t *template, args []templateArg) (*variant, []templateArg) {
	if anyArg(args, templateArg.isVague) && t.hasExplicit && !t.model {
		return nil, nil
	}
	best, bestArgs := t.primary, args
	for _, v := range t.partials {
		bound, matches := p.matchPartial(v, args)
		switch {
		case matches == front.Maybe:
			return nil, nil
		case matches == front.No:
		case best == t.primary || p.specializesFurther(v, best):
			best, bestArgs = v, bound
		}
	}
	return best, bestArgs
}

func (p *parser) matchPartial(v *variant, args []templateArg) ([]templateArg, front.Answer) {
	d := p.newDeduction(v.header)
	if !d.list(v.args, flattened(args)) {
		return nil, front.No
	}
	if d.lostPack {
		return nil, front.Maybe
	}
	outcome := d.finish()
	if outcome == front.No {
		return nil, front.No
	}
	// What deduction passes over, such as a member type, must come out the same too.
	var written []templateArg
	outcome = both(outcome, p.replay(v.header.within(v.argsAt, d.args), func() { written = p.templateArgs() }))
	if outcome == front.No {
		return nil, front.No
	}
	again, fits := p.completeArgs(v.template.primary.header, written)
	if fits == front.No || string(argsKey(nil, again)) != string(argsKey(nil, args)) {
		if anyArg(again, templateArg.isVague) || anyArg(args, templateArg.isVague) {
			return nil, front.Maybe
		}
		return nil, front.No
	}
	if !d.unsure && anyArg(args, templateArg.isVague) && !v.header.constrained() {
		return d.args, front.Yes
	}
	return d.args, outcome
}

// variableInstance returns an instance of a variable template, or nil.
func (p *parser) variableInstance(t *template, given []templateArg, at front.Pos) *front.Var {
	args, outcome := p.completeArgs(t.primary.header, given)
	if outcome == front.No {
		p.invalid(at, "these template arguments do not fit '%s'", t.name)
		return nil
	}
	instance, _ := t.memoised(args, func(save func(instantiation)) {
		chosen, bound := p.chooseVariant(t, args)
		number := p.newInstance(at)
		if chosen == nil || number == 0 {
			return
		}
		from := chosen.header.within(chosen.from.at, bound)
		from.instance = number
		p.replay(from, func() {
			s := p.specifiers(declarationSpecifiers, nil)
			d := p.declarator(s.typeOr(p), initialised)
			p.afterDeclarator(&d)
			v := p.newVar(&s, &d, p.scope.home())
			v.Parent, v.Access, v.TemplateArgs = t.Parent, t.Access, publicArgs(args)
			v.Decls = []front.Decl{{Span: p.span(s.first), Name: v.Pos, Definition: !s.extern, Attrs: v.Attrs}}
			p.instances[number].object = v
			save(instantiation{object: v})
			p.scope = d.scope
			p.initialise(v)
		})
	}).object.(*front.Var)
	return instance
}
