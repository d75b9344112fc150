package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// functionTemplate declares a function template, and returns its pattern.
func (p *parser) functionTemplate(f *front.Func, s *specifiers, d *declarator, home *scope, h *header) *front.Func {
	t := p.makeTemplate(f, home, h, s.first)
	pattern := p.declareFunc(f, d, home)
	first := funcOf(pattern).template
	first.primary.header.shareDefaults(h)
	if f.Decls[0].Definition && first.definition == nil {
		first.definition = t.primary
	}
	return pattern
}

func (p *parser) makeTemplate(f *front.Func, home *scope, h *header, first int) *template {
	t := p.newTemplate(functionTemplate, f.Name, f.Pos, home, h)
	t.pattern, t.primary.from = f, site{at: first}
	f.Templated, funcOf(f).template = true, t
	return t
}

func sameTemplateHead(a, b *front.Func) bool {
	x, y := funcOf(a).template, funcOf(b).template
	if x == nil || y == nil {
		return x == y
	}
	return x.primary.header.key() == y.primary.header.key()
}

// functionSpecialization finds the instance that an explicit specialization or instantiation names.
func (p *parser) functionSpecialization(f *front.Func, d *declarator, home *scope, h *header) *front.Func {
	var funcs []*front.Func
	if b := p.lookupIn(home, d.name.key(), anyName); b != nil {
		funcs = b.funcs
	}
	if !d.name.hasArgs {
		member := slices.IndexFunc(funcs, func(other *front.Func) bool { return funcOf(other).template == nil && sameSignature(other, f) })
		if member >= 0 && home.kind == classScope {
			return p.specializeFunc(funcs[member], f, h)
		}
	}
	templates := slices.DeleteFunc(slices.Clone(funcs), func(other *front.Func) bool { return funcOf(other).template == nil })
	templates = p.ofSameSpace(templates, f)
	if instance := p.overloadOfType(templates, d.name.args, f.Type, f.Pos); instance != nil {
		return p.specializeFunc(instance, f, h)
	}
	for _, other := range templates {
		funcOf(other).template.hasExplicit = true
	}
	if f.Decls[0].Definition {
		p.publish(f)
	}
	return f
}

func (p *parser) specializeFunc(instance, f *front.Func, h *header) *front.Func {
	if h == nil || h.instantiates {
		p.gathered.roots = append(p.gathered.roots, instance)
		return instance
	}
	info := funcOf(instance)
	if !info.explicit {
		info.explicit, info.body, instance.Defined = true, nil, false
		instance.Pos, instance.Model, instance.Deleted, instance.Inline = f.Pos, f.Model, f.Deleted, f.Inline
		if f.Written != front.NoSpace {
			instance.Attrs = nil
		}
		instance.Decls = nil
	}
	p.mergeFunc(instance, f)
	p.publish(instance)
	return instance
}

// functionInstance substitutes arguments into a function template's declaration.
func (p *parser) functionInstance(t *template, args []templateArg, at front.Pos) (*front.Func, front.Answer) {
	made := t.memoised(args, func(save func(instantiation)) {
		from := t.primary.header.within(t.primary.from.at, args)
		if from.instance = p.newInstance(at); from.instance == 0 {
			return
		}
		var f *front.Func
		outcome := p.replay(from, func() {
			if f = p.functionAgain(t); p.broken {
				f = nil
			} else if t.definition == t.primary && !f.Deleted {
				funcOf(f).body, f.Defined = &site{at: p.at, instance: p.instance, scope: funcOf(f).signature.scope}, true
			}
		})
		if f == nil {
			return
		}
		pattern, info := t.pattern, funcOf(f)
		f.Pattern, f.TemplateArgs, info.source, info.args = pattern, publicArgs(args), t, args
		f.Parent, f.Access, f.Kind, f.ExternC, f.Inline = pattern.Parent, pattern.Access, pattern.Kind, false, pattern.Inline
		f.Static = pattern.Static
		p.inheritSpace(f, pattern)
		p.instances[from.instance].object = f
		save(instantiation{object: f, outcome: both(outcome, info.constraint)})
	})
	f, _ := made.object.(*front.Func)
	return f, made.outcome
}

// functionAgain parses a function template's declaration, with its parameters bound.
func (p *parser) functionAgain(t *template) *front.Func {
	if t.lambda {
		return p.lambdaOperator(t.pattern.Class(), t.pattern.Pos.Token())
	}
	s := p.specifiers(declarationSpecifiers, nil)
	base := s.typ
	if base == nil {
		base = voidType
	}
	d := p.declarator(base, named)
	p.afterDeclarator(&d)
	if d.typ.Kind != front.Function {
		p.fail("a function")
		return nil
	}
	f := p.newFunc(&s, &d, p.homeOfFunction(&s, &d))
	p.functionTail(f, &d, false)
	return f
}

// instantiateDefinition finds the body of an instance whose template was defined after its first declaration.
func (p *parser) instantiateDefinition(f *front.Func) {
	info := funcOf(f)
	t := info.source
	if t.definition == nil || f.Deleted {
		return
	}
	from := t.definition.header.within(t.definition.from.at, info.args)
	from.instance = f.Pos.Instance()
	p.replay(from, func() {
		again := p.functionAgain(t)
		if !p.broken && p.kind != token.Semicolon {
			adoptParams(f, funcOf(again).signature)
			f.Decls = append(f.Decls, again.Decls...)
			info.body, f.Defined = &site{at: p.at, instance: p.instance, scope: info.signature.scope}, true
		}
	})
	p.inheritSpace(f, t.pattern)
}
