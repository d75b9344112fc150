package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// deduction works out a header's arguments by matching patterns against what was given.
type deduction struct {
	p        *parser
	header   *header
	args     []templateArg
	explicit int           // how many of the first were written
	element  []templateArg // of each pack, while one element of an expansion is matched
	unsure   bool          // something unknown was matched
	lostPack bool          // a pack was matched against it, so not even its length is known
	ordering bool          // what is given is another template's pattern
}

func (p *parser) newDeduction(h *header) *deduction {
	return &deduction{p: p, header: h, args: make([]templateArg, len(h.params))}
}

// explicitly starts a deduction from the arguments that were written.
func (p *parser) explicitly(h *header, written []templateArg) (*deduction, bool) {
	args, fits := distribute(h, written)
	d := &deduction{p: p, header: h, args: args}
	for d.explicit < len(args) && args[d.explicit].kind != noArg {
		d.explicit++
	}
	return d, fits
}

// finish fills in what was not deduced.
func (d *deduction) finish() front.Answer {
	for i, param := range d.header.params {
		if d.unsure && d.args[i].kind == noArg && param.defaultIn == nil && !param.isPack {
			d.args[i] = unknownArg(param.kind)
		}
	}
	outcome := d.p.fillArgs(d.header, d.args)
	if d.unsure {
		return both(outcome, front.Maybe)
	}
	return outcome
}

func (d *deduction) set(param *templateParam, arg templateArg) bool {
	if param.header != d.header {
		return true
	}
	slot := &d.args[param.index]
	switch {
	case param.isPack && d.element == nil:
		return true
	case param.isPack:
		slot = &d.element[param.index]
	case param.index < d.explicit:
		return true
	}
	switch {
	case slot.kind == noArg:
		*slot = arg
		return true
	case !d.ordering && (slot.isVague() || arg.isVague()):
		if d.unsure = true; !arg.isVague() {
			*slot = arg
		}
		return true
	case slot.kind == typeArg && arg.kind == typeArg:
		return sameType(slot.typ, arg.typ)
	}
	arg.ownType = slot.ownType
	return string(argsKey(nil, []templateArg{*slot})) == string(argsKey(nil, []templateArg{arg}))
}

// decides reports whether a pattern holds a parameter that is still to be deduced.
func (d *deduction) decides(t *front.Type) bool {
	open := func(param *templateParam) bool {
		return param != nil && param.header == d.header && (param.index >= d.explicit || param.isPack)
	}
	for ; t != nil; t = t.Elem {
		form := formOf(t)
		inArg := func(arg templateArg) bool { return open(arg.param) || arg.kind == typeArg && d.decides(arg.typ) }
		inTemplate := form.template != nil && (open(form.template.param) || anyArg(form.args, inArg))
		if open(form.param) || open(boundParam(t)) || inTemplate {
			return true
		}
		if form.expansion != nil && d.decides(form.expansion) || slices.ContainsFunc(t.Params, d.decides) {
			return true
		}
	}
	return false
}

// boundParam returns the template parameter that is an array's length, or nil.
func boundParam(t *front.Type) *templateParam {
	if ident, isIdent := t.LenExpr.(*front.Ident); isIdent && t.Len == front.UnknownLength {
		if value, isValue := ident.Object.(*front.Enumerator); isValue {
			param, _ := value.Impl.(*templateParam)
			return param
		}
	}
	return nil
}

// types matches a type. If loose, as in a call, the pattern may add qualifiers or name a base.
func (d *deduction) types(pattern, given *front.Type, loose bool) bool {
	form := formOf(pattern)
	switch {
	case form.param != nil:
		if !loose && given.Kind != front.Unknown && pattern.Qual&^given.Qual != 0 {
			return false
		}
		return d.set(form.param, argOfType(given.WithQualifiers(given.Qual&^pattern.Qual)))
	case form.owner != nil && given.Kind == front.MemberPointer:
		return d.types(form.owner, classOf(given.Class).typ, false) && d.types(form.pointee, given.Elem, false)
	case form.owner != nil && formOf(given).owner != nil:
		return d.types(form.owner, formOf(given).owner, false) && d.types(form.pointee, formOf(given).pointee, false)
	case form.owner != nil && given.Known() && !loose:
		return false
	case pattern.Kind == front.Dependent && (form.template == nil || form.template.kind != classTemplate):
		return true
	case given.Kind == front.Unknown || pattern.Kind == front.Unknown:
		d.unsure, d.lostPack = true, d.lostPack || hasExpansion(pattern)
		return true
	case !loose && pattern.Qual != given.Qual:
		return false
	case form.template != nil:
		return d.specialization(form, given, loose)
	case !isDependent(pattern):
		if loose || sameType(pattern, given) {
			return true
		}
		d.unsure = d.unsure || !d.ordering && isVague(given)
		return !d.ordering && isVague(given)
	case pattern.Kind != given.Kind:
		return false
	case pattern.Kind == front.Array:
		if !d.length(pattern, given) {
			return false
		}
	case pattern.Kind == front.Function:
		return d.list(paramsAsArgs(pattern), paramsAsArgs(given)) && d.types(pattern.Elem, given.Elem, false)
	case pattern.Elem == nil:
		return true
	}
	return d.types(pattern.Elem, given.Elem, loose)
}

func hasExpansion(t *front.Type) bool {
	for t.Elem != nil {
		t = t.Elem
	}
	return anyArg(formOf(t).args, func(arg templateArg) bool { return arg.expands || arg.kind == typeArg && hasExpansion(arg.typ) })
}

func (d *deduction) length(pattern, given *front.Type) bool {
	param := boundParam(pattern)
	switch {
	case param == nil:
		return pattern.Len == given.Len || pattern.Len == front.UnknownLength
	case given.Len >= 0:
		return d.set(param, argOfInt(d.p.sizeType(), given.Len))
	}
	d.unsure = d.unsure || given.Len == front.UnknownLength
	return given.Len == front.UnknownLength
}

func paramsAsArgs(function *front.Type) []templateArg {
	args := make([]templateArg, len(function.Params))
	for i, param := range function.Params {
		if args[i] = argOfType(param); formOf(param).expansion != nil {
			args[i] = templateArg{kind: typeArg, typ: formOf(param).expansion, expands: true}
		}
	}
	return args
}

// specialization matches name<arguments> against a class or, if loose, one of its bases.
func (d *deduction) specialization(form *dependent, given *front.Type, loose bool) bool {
	matches := func(t *template, args []templateArg) bool {
		if t == nil || form.template.param == nil && t != form.template {
			return false
		}
		before := slices.Clone(d.args)
		if (form.template.param == nil || d.set(form.template.param, templateArg{kind: templateNameArg, template: t})) && d.list(form.args, args) {
			return true
		}
		d.args = before
		return false
	}
	if given.Kind != front.Record {
		return matches(formOf(given).template, formOf(given).args)
	}
	info := classOf(given.Class)
	if matches(info.template, flattened(info.args)) {
		return true
	}
	if !loose {
		return false
	}
	d.p.completeClass(given.Class)
	for _, base := range info.allBases {
		if matches(classOf(base).template, flattened(classOf(base).args)) {
			return true
		}
	}
	d.unsure = d.unsure || info.unknownBase
	return info.unknownBase
}

// list matches template arguments. Those that the pattern leaves to defaults are not compared.
func (d *deduction) list(patterns, given []templateArg) bool {
	for i, pattern := range patterns {
		if pattern.expands {
			rest := given[min(i, len(given)):]
			return d.each(len(rest), func(j int) bool { return d.arg(pattern, rest[j]) })
		}
		if i >= len(given) || given[i].expands || !d.arg(pattern, given[i]) {
			return false
		}
	}
	return !d.ordering || len(given) <= len(patterns) || !given[len(patterns)].expands
}

func (d *deduction) arg(pattern, given templateArg) bool {
	switch {
	case !d.ordering && given.kind != typeArg && given.isVague():
		d.unsure = d.unsure || pattern.param == nil
		return pattern.param == nil || d.set(pattern.param, given)
	case pattern.kind != given.kind:
		d.unsure = d.unsure || given.isVague() || pattern.isVague()
		return given.isVague() || pattern.isVague()
	case pattern.kind == typeArg:
		return d.types(pattern.typ, given.typ, false)
	case pattern.kind == templateNameArg:
		return pattern.template == given.template || pattern.template.param != nil && d.set(pattern.template.param, given)
	case pattern.param != nil:
		if form := formOf(pattern.param.typ); form.param != nil && d.args[min(form.param.index, len(d.args)-1)].kind == noArg {
			d.set(form.param, argOfType(given.typ))
		}
		return d.set(pattern.param, given)
	}
	return pattern.open || given.value.Known == pattern.value.Known && given.value.Int == pattern.value.Int && given.object == pattern.object
}

// each matches an expansion against count things, and collects the elements of its packs.
func (d *deduction) each(count int, match func(i int) bool) bool {
	outer := d.element
	defer func() { d.element = outer }()
	packs := make([][]templateArg, len(d.args))
	for i := range count {
		d.element = make([]templateArg, len(d.args))
		if !match(i) {
			return false
		}
		for j, element := range d.element {
			if element.kind == noArg && d.unsure && d.header.params[j].isPack && d.args[j].kind == noArg {
				element = unknownArg(d.header.params[j].kind)
			}
			if element.kind != noArg {
				packs[j] = append(packs[j], element)
			}
		}
	}
	for j, pack := range packs {
		if earlier := d.args[j].pack; len(pack) > len(earlier) {
			d.args[j] = templateArg{kind: packArg, pack: append(slices.Clip(earlier), pack[len(earlier):]...)}
		}
	}
	return true
}

// call matches a function's parameters against the arguments of a call.
func (d *deduction) call(params []*front.Type, args []front.Expr) bool {
	for i, param := range params {
		if pattern := formOf(param).expansion; pattern != nil {
			rest := args[min(i, len(args)):]
			return i < len(params)-1 || d.each(len(rest), func(j int) bool { return d.argument(pattern, rest[j]) })
		}
		if i < len(args) && !d.argument(param, args[i]) {
			return false
		}
	}
	return true
}

func (d *deduction) argument(pattern *front.Type, arg front.Expr) bool {
	if !d.decides(pattern) {
		return true
	}
	given := arg.Type()
	if list := bracedList(arg); list != nil {
		return d.elements(pattern.NonReference(), list)
	}
	switch {
	case pattern.Kind == front.RValueRef && formOf(pattern.Elem).param != nil && pattern.Elem.Qual == 0 && arg.LValue() && given.Known():
		given = referenceTo(given, front.LValueRef)
	case !pattern.IsReference():
		given = valueType(given)
	}
	return d.types(pattern.NonReference(), given, true)
}

// elements matches a braced list against an array or a std::initializer_list.
func (d *deduction) elements(pattern *front.Type, list *front.InitList) bool {
	var elem *front.Type
	switch form := formOf(pattern); {
	case pattern.Kind == front.Array:
		elem = pattern.Elem
		d.length(pattern, arrayOf(elem, int64(len(list.Elems))))
	case form.template != nil && isInitializerList(&form.template.Entity) && len(form.args) == 1 && form.args[0].kind == typeArg:
		elem = form.args[0].typ
	default:
		return true
	}
	return !slices.ContainsFunc(list.Elems, func(e front.Expr) bool { return !d.argument(elem, e) })
}
