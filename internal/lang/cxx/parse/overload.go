package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// request asks which of some functions a call means.
type request struct {
	funcs       []*front.Func
	explicit    []templateArg
	hasExplicit bool
	object      front.Expr // of a member function, if there is one
	args        []front.Expr
	at          front.Pos

	operator     bool // a member takes the first argument as its object
	implicit     bool // explicit constructors do not count
	standardOnly bool // no argument may need a user-defined conversion

	involved *involved // once a friend has asked
}

// choice is the outcome of overload resolution.
type choice struct {
	viable    front.Answer
	ambiguous bool
	f         *front.Func
	result    *front.Type
	// family is set if f only stands for several model functions that checks need not tell apart.
	family bool
}

type candidate struct {
	f           *front.Func
	conversions []conversion // the object's first, unless it is an operator
	unsure      bool
	preference  preference
}

// takes reports whether a function can be called with so many arguments.
func takes(f *front.Func, count int) bool {
	if count > len(f.Type.Params) {
		return f.Type.Variadic || hasPackParam(f)
	}
	for i := count; i < len(f.Type.Params); i++ {
		if (i >= len(f.Params) || f.Params[i].Init == nil) && formOf(f.Type.Params[i]).expansion == nil {
			return hasPackParam(f) && count >= len(f.Type.Params)-1
		}
	}
	return true
}

func (p *parser) choose(r *request) choice {
	// Candidates and their conversions live on two stacks, since resolutions nest.
	candidates, conversions := len(p.candidates), len(p.conversions)
	defer func() { p.candidates, p.conversions = p.candidates[:candidates], p.conversions[:conversions] }()
	open := p.unit.Incomplete // there may be a candidate that is not seen
	for _, f := range r.funcs {
		if class := f.Class(); class != nil && class.Templated && (funcOf(f).template != nil || len(r.funcs) > 1) {
			return choice{result: dependentType}
		}
		c, fits := p.candidate(f, r)
		if fits == front.Maybe {
			return choice{result: unknownType}
		}
		if fits == front.Yes {
			p.candidates = append(p.candidates, c)
		}
		open = open || f.Model && (f.Class() == nil || f.Class().Partial) && !f.Implicit
	}
	viable := p.candidates[candidates:]
	if p.gpu {
		viable = p.rankBySpace(viable)
	}
	if len(viable) == 0 {
		open = open || slices.ContainsFunc(r.args, func(arg front.Expr) bool {
			return isOpenClass(arg.Type()) || isVague(arg.Type()) && bracedList(arg) == nil
		})
		if open {
			return choice{result: unknownType}
		}
		return choice{viable: front.No, result: unknownType}
	}
	best := 0
	for i := 1; i < len(viable); i++ {
		if p.better(&viable[i], &viable[best], r) {
			best = i
		}
	}
	for i := range viable {
		if i != best && !p.better(&viable[best], &viable[i], r) {
			return p.undecided(viable, best, r, open)
		}
	}
	f := viable[best].f
	chosen := choice{viable: front.Yes, f: f, result: p.resultOf(f)}
	if f.Defaulted {
		p.settleSpecial(f)
	}
	if viable[best].unsure {
		chosen.viable = front.Maybe
	} else if f.Deleted {
		chosen.viable = front.No
	}
	return chosen
}

// undecided says what the candidates that nothing beats have in common.
func (p *parser) undecided(viable []candidate, best int, r *request, open bool) choice {
	first := viable[best].f
	chosen := choice{f: first, family: true, result: p.resultOf(first)}
	for i := range viable {
		c := &viable[i]
		open = open || c.unsure || funcOf(c.f).source != nil
		if i != best && p.better(&viable[best], c, r) {
			continue
		}
		if !c.f.Model || c.f.Space != first.Space {
			chosen.f = nil
		}
		if !sameType(p.resultOf(c.f), chosen.result) {
			chosen.result = unknownType
		}
	}
	if !open {
		return choice{viable: front.No, ambiguous: true, result: unknownType}
	}
	return chosen
}

// candidate judges one function. The answer is Maybe if that cannot be done.
func (p *parser) candidate(f *front.Func, r *request) (candidate, front.Answer) {
	object, args := r.object, r.args
	if r.operator && f.Class() != nil {
		object, args = args[0], args[1:]
	}
	c, t := candidate{f: f}, funcOf(f).template
	if class := funcOf(f).friendOf; class != nil && !r.involves(class) {
		return c, front.No
	}
	if !takes(f, len(args)) || r.implicit && f.Explicit || r.hasExplicit && t == nil || funcOf(f).constraint == front.No {
		return c, front.No
	}
	if t != nil {
		d, fits := p.explicitly(t.primary.header, r.explicit)
		if !fits || !d.call(f.Type.Params, args) {
			return c, front.No
		}
		if d.lostPack {
			return c, front.Maybe
		}
		outcome := d.finish()
		if outcome == front.No {
			return c, front.No
		}
		instance, substituted := p.functionInstance(t, d.args, r.at)
		if instance == nil {
			return c, front.Maybe
		}
		if substituted == front.No || !takes(instance, len(args)) {
			return c, front.No
		}
		f, c.f, c.unsure = instance, instance, both(outcome, substituted) == front.Maybe || t.hasExplicit && anyArg(d.args, templateArg.isVague)
	}
	if f.Kind == front.Constructor && len(args) == 1 && len(f.Type.Params) > 0 && f.Type.Params[0].Kind == front.Record && f.Type.Params[0].Class == f.Class() {
		return c, front.No // it would need itself to pass its argument
	}
	first := len(p.conversions)
	if !r.operator || f.Class() != nil {
		p.conversions = append(p.conversions, objectConversion(object, f))
	}
	for i, arg := range args {
		converted := conversion{rank: throughEllipsis}
		if i < len(f.Type.Params) {
			converted = p.conversion(arg, f.Type.Params[i], !r.standardOnly)
			converted.to = f.Type.Params[i]
		}
		if p.conversions = append(p.conversions, converted); converted.rank == impossible {
			break
		}
	}
	c.conversions = p.conversions[first:]
	for _, converted := range c.conversions {
		if converted.rank == impossible {
			return c, front.No
		}
		c.unsure = c.unsure || converted.rank == unsure
	}
	return c, front.Yes
}

func objectConversion(object front.Expr, f *front.Func) conversion {
	if object == nil || !f.IsMethod() || f.Kind == front.Constructor || f.Kind == front.Destructor {
		return conversion{neutral: true}
	}
	added, refQual := f.Type.Qual, funcOf(f).refQual
	dropsQualifier := object.Type().Qual&(front.Const|front.Volatile)&^added != 0 && f.Kind != front.LambdaBody
	needsRValue, needsLValue := refQual == front.RValueRef, refQual == front.LValueRef && added&front.Const == 0
	if dropsQualifier || needsRValue && object.LValue() || needsLValue && !object.LValue() {
		return conversion{rank: impossible}
	}
	return conversion{binds: true, qual: added, toRValue: refQual == front.RValueRef}
}

// better reports whether a is surely a better candidate than b.
func (p *parser) better(a, b *candidate, r *request) bool {
	wins, undecidable := false, false
	for i := range min(len(a.conversions), len(b.conversions)) {
		x, y := &a.conversions[i], &b.conversions[i]
		switch order := compareConversions(x, y); {
		case x.rank == unsure || y.rank == unsure:
			undecidable = undecidable || x.rank > exactMatch && (x.to == nil || y.to == nil || !sameParameter(x.to, y.to))
		case order > 0:
			return false
		case order < 0:
			wins = true
		}
	}
	x, y := funcOf(a.f), funcOf(b.f)
	switch {
	case undecidable:
		return false
	case wins:
		return !a.unsure || x.source == nil || slices.ContainsFunc(a.conversions, func(c conversion) bool { return c.rank == unsure }) || a.f.Model
	case a.unsure != b.unsure && (x.source != nil) == (y.source != nil):
		return !a.unsure && x.source == nil
	case (x.source == nil) != (y.source == nil):
		return x.source == nil
	case x.source != nil && p.moreSpecialized(x.source, y.source, len(r.args)):
		return true
	case x.source != nil && p.moreSpecialized(y.source, x.source, len(r.args)):
		return false
	case (x.constraintText == "") != (y.constraintText == ""):
		return x.constraintText != ""
	case a.preference != b.preference:
		return a.preference > b.preference
	case a.f.Model != b.f.Model:
		// A project that only declares a library's function again means the library's.
		return a.f.Model == (!a.f.Defined && !b.f.Defined && a.f.ExternC && b.f.ExternC)
	}
	class := a.f.Class()
	return class != nil && slices.Contains(allBases(class), b.f.Class())
}

// overloadOfType returns the function that has a type, or the only one that explicit arguments name if the type is nil.
func (p *parser) overloadOfType(funcs []*front.Func, explicit []templateArg, want *front.Type, at front.Pos) *front.Func {
	var matches []candidate
	for _, f := range funcs {
		if t := funcOf(f).template; t != nil {
			f = p.instanceOfType(t, explicit, want, at)
		} else if explicit != nil {
			continue
		}
		if f != nil && (want == nil || sameParameters(f.Type, want)) {
			matches = append(matches, candidate{f: f})
		}
	}
	if want == nil && len(matches) > 1 {
		return nil
	}
	if p.gpu {
		matches = p.rankBySpace(matches)
	}
	r := &request{}
	if want != nil {
		r.args = make([]front.Expr, len(want.Params))
	}
	for i := range matches {
		beaten := func(other candidate) bool { return other.f != matches[i].f && !p.better(&matches[i], &other, r) }
		if !slices.ContainsFunc(matches, beaten) {
			return matches[i].f
		}
	}
	return nil
}

func sameParameters(a, b *front.Type) bool {
	return a.Qual == b.Qual && slices.EqualFunc(a.Params, b.Params, sameType)
}

func (p *parser) instanceOfType(t *template, explicit []templateArg, want *front.Type, at front.Pos) *front.Func {
	d, fits := p.explicitly(t.primary.header, explicit)
	if !fits || t.pattern.Class() != nil && t.pattern.Class().Templated {
		return nil
	}
	if want != nil {
		if !d.list(paramsAsArgs(t.pattern.Type), paramsAsArgs(want)) {
			return nil
		}
		d.types(t.pattern.Type.Elem, want.Elem, false)
	}
	if d.finish() == front.No {
		return nil
	}
	if f, outcome := p.functionInstance(t, d.args, at); outcome != front.No {
		return f
	}
	return nil
}
