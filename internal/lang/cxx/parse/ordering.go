package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// moreSpecialized reports whether template a takes fewer calls with count arguments than template b does.
func (p *parser) moreSpecialized(a, b *template, count int) bool {
	x, y := orderingParams(a.pattern, b.pattern, count), orderingParams(b.pattern, a.pattern, count)
	covers := func(general *template, patterns, given []templateArg) bool {
		d := p.newDeduction(general.primary.header)
		d.ordering = true
		return d.list(patterns, given)
	}
	if forward, backward := covers(b, y, x), covers(a, x, y); forward != backward || !forward {
		return forward
	}
	for i := range min(len(a.pattern.Params), len(b.pattern.Params)) {
		s, t := a.pattern.Type.Params[i], b.pattern.Type.Params[i]
		if s.IsReference() && t.IsReference() && (s.Kind != t.Kind || s.Elem.Qual != t.Elem.Qual) {
			return s.Kind == front.LValueRef && t.Kind == front.RValueRef || s.Kind == t.Kind && t.Elem.Qual&^s.Elem.Qual == 0
		}
	}
	constrained := func(t *template) bool {
		return t.primary.header.constrained() || funcOf(t.pattern).constraintText != ""
	}
	return constrained(a) && !constrained(b) || !hasPackParam(a.pattern) && hasPackParam(b.pattern)
}

func hasPackParam(f *front.Func) bool {
	return slices.ContainsFunc(f.Type.Params, func(t *front.Type) bool { return formOf(t).expansion != nil })
}

// orderingParams lists the parameters by which f is compared with another template.
func orderingParams(f, other *front.Func, count int) []templateArg {
	params := paramsAsArgs(f.Type)
	if other.IsMethod() && !f.IsMethod() && len(params) > len(other.Params) {
		params = params[1:]
	}
	params = params[:min(count, len(params))]
	for i := range params {
		params[i].typ = params[i].typ.NonReference().Unqualified()
	}
	return params
}

// specializesFurther reports whether a matches fewer arguments than b does.
func (p *parser) specializesFurther(a, b *variant) bool {
	covers := func(general, special *variant) bool {
		d := p.newDeduction(general.header)
		d.ordering = true
		return d.list(general.args, special.args)
	}
	if forward, backward := covers(b, a), covers(a, b); forward != backward {
		return forward
	}
	return a.header.constrained() && !b.header.constrained()
}
