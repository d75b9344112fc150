package parse

import (
	"slices"
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

type argKind uint8

const (
	noArg argKind = iota
	typeArg
	valueArg
	templateNameArg
	packArg
)

type templateArg struct {
	kind    argKind
	open    bool // a value that depends on a template parameter
	ownType bool // a value of a parameter declared auto, so its type tells instances apart
	expands bool // an expansion of a pack that is not bound yet

	typ      *front.Type // the type, or the type of the value
	value    front.Value
	object   front.Object   // the function or variable that a value names
	param    *templateParam // the parameter that a value is
	template *template      // also of a type that is written as its template's name
	pack     []templateArg
	spelling string // of an open value
}

func argOfType(t *front.Type) templateArg { return templateArg{kind: typeArg, typ: t} }

func argOfInt(t *front.Type, value int64) templateArg {
	return templateArg{kind: valueArg, typ: t, value: front.Value{Constant: front.Yes, Known: true, Int: value}}
}

func unknownArg(kind argKind) templateArg {
	if kind != valueArg {
		kind = typeArg
	}
	return templateArg{kind: kind, typ: unknownType}
}

func anyArg(args []templateArg, test func(templateArg) bool) bool {
	return slices.ContainsFunc(args, func(arg templateArg) bool { return test(arg) || anyArg(arg.pack, test) })
}

func (a templateArg) isDependent() bool {
	return a.open || a.expands || a.kind == typeArg && isDependent(a.typ) || a.kind == templateNameArg && a.template.param != nil
}

func (a templateArg) isVague() bool {
	return a.kind == typeArg && isVague(a.typ) || a.kind == valueArg && !a.value.Known && a.object == nil
}

func flattened(args []templateArg) []templateArg {
	if len(args) == 0 || !slices.ContainsFunc(args, func(arg templateArg) bool { return arg.kind == packArg }) {
		return args
	}
	var flat []templateArg
	for _, arg := range args {
		if arg.kind == packArg {
			flat = append(flat, arg.pack...)
		} else {
			flat = append(flat, arg)
		}
	}
	return flat
}

// argsKey appends text that is equal for the same arguments.
func argsKey(key []byte, args []templateArg) []byte {
	key = append(key, '<')
	for _, arg := range args {
		switch {
		case arg.kind == typeArg:
			key = typeKey(key, arg.typ)
		case arg.kind == templateNameArg:
			key = arg.template.key(key)
		case arg.kind == packArg:
			key = argsKey(key, arg.pack)
		case arg.param != nil:
			key = arg.param.key(key)
		case arg.object != nil:
			key = strconv.AppendUint(append(key, '&'), uint64(arg.object.Declared().Pos), 10)
		case arg.value.IsFloat:
			key = strconv.AppendFloat(key, arg.value.Float, 'g', -1, 64)
		case arg.value.Known:
			key = strconv.AppendInt(key, arg.value.Int, 10)
		default:
			key = append(append(key, '?'), arg.spelling...)
		}
		if arg.ownType {
			key = typeKey(key, arg.typ)
		}
		if arg.expands {
			key = append(key, "..."...)
		}
		key = append(key, ',')
	}
	return append(key, '>')
}

func publicArgs(args []templateArg) []front.TemplateArg {
	public := make([]front.TemplateArg, 0, len(args))
	for _, arg := range flattened(args) {
		shown := front.TemplateArg{Text: "?"}
		switch {
		case arg.kind == typeArg:
			shown = front.TemplateArg{Type: arg.typ}
		case arg.kind == templateNameArg:
			shown.Text = arg.template.name
		case arg.object != nil:
			shown.Text = arg.object.Declared().Name
		case arg.value.Known && arg.typ.Kind == front.Bool:
			shown.Text = strconv.FormatBool(arg.value.Int != 0)
		case arg.value.Known && !arg.value.IsFloat:
			shown.Text = strconv.FormatInt(arg.value.Int, 10)
		}
		public = append(public, shown)
	}
	return public
}

// templateArgsOf parses the arguments after a name. Those of an unknown template are skipped if need be.
func (p *parser) templateArgsOf(n *name) (args []templateArg) {
	if n.found != nil && n.found.vague == nil && n.found.funcs == nil {
		return p.templateArgs()
	}
	m := p.mark()
	if p.try(asTemplateArgs, func() bool { args = p.templateArgs(); return true }) {
		return args
	}
	if end := p.endOfAngles(m.at); end != 0 {
		p.seek(end)
		return []templateArg{unknownArg(typeArg)}
	}
	n.hasArgs = false // a function is compared with something
	return nil
}

// template-args: "<" [argument [...] {, argument [...]}] ">"
func (p *parser) templateArgs() (args []templateArg) {
	closing, sections := p.closing, p.sections
	p.closing, p.sections = byAngle, false
	p.nest()
	p.next()
	for p.kind != token.Greater && p.kind != token.EOF {
		args = expand(p, args, func() (templateArg, bool) {
			return p.templateArgument(), p.accept(token.Ellipsis)
		}, func(arg templateArg) templateArg {
			arg.expands = true
			return arg
		})
		if !p.accept(token.Comma) {
			break
		}
	}
	p.expect(token.Greater, "'>'")
	p.unnest()
	p.closing, p.sections = closing, sections
	return args
}

func endsTemplateArg(kind token.Kind) bool {
	return kind == token.Comma || kind == token.Greater || kind == token.Ellipsis
}

// templateArgument: template name | type | constant expression
func (p *parser) templateArgument() templateArg {
	if p.startsName() {
		n := p.peekName()
		if b := n.found; endsTemplateArg(p.kindAt(n.end)) && n.converts == nil {
			switch {
			case b != nil && b.template != nil && !n.hasArgs && b.namesType():
				p.name(unsettled)
				if b.object != nil {
					return templateArg{kind: typeArg, typ: typeOfObject(b.object), template: b.template}
				}
				return templateArg{kind: templateNameArg, template: b.template}
			case n.isType() || (b == nil || b == unknownName) && !p.joined(n.end+1, token.Assign):
				p.name(unsettled)
				return argOfType(p.typeNamed(n))
			}
		}
	}
	var t *front.Type
	if p.startsType() && p.try(asType, func() bool { t = p.typeName(); return endsTemplateArg(p.kind) }) {
		return argOfType(t)
	}
	first := p.at
	return p.argOfValue(p.conditional(), first)
}

func (p *parser) argOfValue(e front.Expr, first int) templateArg {
	arg := templateArg{kind: valueArg, typ: valueType(e.Type())}
	named := front.Unparen(e)
	if address, isUnary := named.(*front.Unary); isUnary && address.Op == "&" {
		named = address.X
	}
	if ident, isIdent := named.(*front.Ident); isIdent {
		switch object := ident.Object.(type) {
		case *front.Enumerator:
			arg.param, _ = object.Impl.(*templateParam)
		case *front.Func:
			arg.object = object
		case *front.Var:
			if !arg.typ.IsArithmetic() && arg.typ.Kind != front.Enumeration && !object.Automatic() && arg.typ.Known() {
				arg.object = object
			}
		}
	}
	if arg.object != nil {
		return arg
	}
	arg.value = p.eval(e)
	if arg.typ.Kind == front.NullPtr {
		arg.value = front.Value{Constant: front.Yes, Known: true}
	}
	switch {
	case arg.value.Known:
		arg.value.Constant = front.Yes
	case p.templated || p.packs.used.bound && !p.packs.active:
		arg.open, arg.spelling, arg.value = true, p.spelling(first), front.Value{}
	default:
		arg.value = front.Value{}
		p.doubts++
	}
	return arg
}

// distribute gives each parameter its argument, and a pack all that remain. Those left out are noArg.
func distribute(h *header, given []templateArg) ([]templateArg, bool) {
	args := make([]templateArg, len(h.params))
	for i, param := range h.params {
		if len(given) == 0 {
			break
		}
		taken := given[:1]
		if param.isPack {
			taken = given
		}
		given = given[len(taken):]
		taken = slices.Clone(taken)
		for j := range taken {
			if !fit(&taken[j], param) {
				return nil, false
			}
		}
		if args[i] = taken[0]; param.isPack {
			args[i] = templateArg{kind: packArg, pack: taken}
		}
	}
	return args, len(given) == 0
}

// fit makes an argument the kind that the parameter takes, if it can be read so.
func fit(arg *templateArg, param *templateParam) bool {
	switch {
	case arg.kind == param.kind || param.kind == noArg:
	case param.kind == templateNameArg && arg.template != nil:
		*arg = templateArg{kind: templateNameArg, template: arg.template}
	case arg.kind == typeArg && arg.typ.Kind == front.Unknown, arg.kind == valueArg && arg.typ.Kind == front.Unknown:
		*arg = unknownArg(param.kind)
	case arg.isDependent():
		*arg = templateArg{kind: typeArg, typ: dependentType}
	default:
		return false
	}
	return true
}

// fillArgs supplies the default arguments, gives values their parameters' types, and tests the constraints.
func (p *parser) fillArgs(h *header, args []templateArg) front.Answer {
	outcome := front.Yes
	for i, param := range h.params {
		arg := &args[i]
		switch {
		case arg.kind != noArg:
		case param.isPack:
			arg.kind = packArg
		case param.defaultIn == nil:
			return front.No
		default:
			outcome = both(outcome, p.replay(param.defaultIn.within(param.defaultAt, args[:i]), func() {
				p.closing = byAngle
				*arg = p.templateArgument()
			}))
			if !fit(arg, param) {
				*arg = unknownArg(param.kind)
			}
		}
		if outcome != front.No && param.kind == valueArg {
			outcome = both(outcome, p.convertValue(param, args[:i], arg))
		}
		if outcome == front.No {
			return front.No
		}
	}
	if h.constrained() && !anyArg(args, templateArg.isDependent) {
		return both(outcome, p.satisfies(h, args))
	}
	return outcome
}

func (p *parser) convertValue(param *templateParam, earlier []templateArg, arg *templateArg) front.Answer {
	t, outcome := param.typ, front.Yes
	if isDependent(t) {
		outcome = p.replay(param.header.within(param.typeAt, earlier), func() {
			p.closing = byAngle
			s := p.specifiers(typeSpecifiers, nil)
			t = p.declarator(s.typeOr(p), mayBeNamed).typ
		})
	}
	convert := func(value *templateArg) {
		value.ownType = value.kind == valueArg && hasPlaceholder(t) && !value.open
		if value.kind != valueArg || !t.Known() {
			return
		}
		if value.typ.Kind == front.Enumeration && t.Kind == front.Enumeration && value.typ.Enum != t.Enum {
			outcome = front.No
		}
		if value.typ = t; t.Kind == front.Bool && value.value.Int != 0 {
			value.value.Int = 1
		}
	}
	convert(arg)
	for i := range arg.pack {
		convert(&arg.pack[i])
	}
	return outcome
}

// completeArgs turns the arguments as written into one for each parameter.
func (p *parser) completeArgs(h *header, given []templateArg) ([]templateArg, front.Answer) {
	args, fits := distribute(h, given)
	if !fits {
		return nil, front.No
	}
	return args, p.fillArgs(h, args)
}
