package consteval

import "github.com/hpcvet/hpcvet/front"

// initialize returns the value that e gives to an object or reference of type t.
func (r *run) initialize(t *front.Type, e front.Expr) value {
	if e == nil {
		return r.giveUp()
	}
	from := e.Type()
	if list, ok := e.(*front.InitList); ok && (!from.Known() || from.Kind == front.Void || !t.IsReference() && from.Kind == t.Kind) {
		if t.IsReference() {
			return r.materialize(r.initList(t.Elem, list))
		}
		return r.initList(t, list)
	}
	switch {
	case t.IsReference() && arithmeticKind(t.Elem) == arithmeticKind(from):
		return r.materialize(r.eval(e))
	case t.IsReference():
		return r.materialize(r.convert(r.load(e), from, t.Elem))
	case t.Kind == front.Array:
		if text, ok := front.Unparen(e).(*front.Literal); ok && text.Kind == front.StringLiteral {
			array := r.characters(text, t.Len)
			for i, c := range array.slots {
				array.slots[i] = r.convert(c, from.Element(), t.Elem)
			}
			return array
		}
		return r.giveUp()
	}
	return r.convert(r.load(e), from, t)
}

// parts returns the types of the slots of an aggregate, by index. It fails for
// a union or a class that is not wholly known.
func (r *run) parts(t *front.Type) (count int, part func(int) *front.Type, ok bool) {
	if t.Kind == front.Array {
		ok = 0 <= t.Len && t.Len <= maxElements && r.spend(int(t.Len))
		return int(t.Len), func(int) *front.Type { return t.Elem }, ok
	}
	c := t.Class
	if r.Env.Complete(t) != front.Yes || c.Union || c.Partial {
		return 0, nil, false
	}
	count = len(c.Bases) + len(c.Fields)
	return count, func(i int) *front.Type {
		if i < len(c.Bases) {
			return c.Bases[i].Type
		}
		return c.Fields[i-len(c.Bases)].Type
	}, r.spend(count + 1)
}

func isAggregate(t *front.Type) bool { return t.Kind == front.Array || t.Kind == front.Record }

// zero returns the value of T{}.
func (r *run) zero(t *front.Type) value {
	if !isAggregate(t) {
		return r.convert(intValue(0), front.Basic(front.Int), t)
	}
	if t.Kind == front.Record {
		for _, method := range t.Class.Methods {
			written := method.Kind == front.Constructor && !method.Defaulted && !method.Implicit
			if written && (len(method.Params) == 0 || method.Params[0].Init != nil) {
				return r.constructWith(t, method, nil)
			}
		}
	}
	var none []front.Expr
	return r.fill(t, &none)
}

// blank returns an object that has not been given a value.
func (r *run) blank(t *front.Type) value {
	if !isAggregate(t) {
		return value{}
	}
	count, part, ok := r.parts(t)
	if !ok {
		return r.giveUp()
	}
	v := newAggregate(t, count)
	r.depth++
	for i := range v.slots {
		v.slots[i] = r.blank(part(i))
	}
	r.depth--
	return v
}

func newAggregate(t *front.Type, count int) value {
	v := value{kind: aggregate, slots: make([]value, count)}
	if t.Kind == front.Record {
		v.object = t.Class
	}
	return v
}

func (r *run) initList(t *front.Type, list *front.InitList) value {
	elems := list.Elems
	if !r.spend(1) {
		return value{}
	}
	r.depth++
	defer func() { r.depth-- }()
	switch {
	case list.Designated:
		return r.giveUp()
	case len(elems) == 1 && takesWhole(t, elems[0]) && !(isAggregate(t) && isList(elems[0])):
		return r.initialize(t, elems[0])
	case len(elems) == 0 && !isAggregate(t):
		return r.zero(t)
	case !isAggregate(t):
		return r.giveUp()
	}
	if v := r.fill(t, &elems); len(elems) == 0 || r.failed {
		return v
	}
	return r.giveUp()
}

func isList(e front.Expr) bool {
	_, ok := e.(*front.InitList)
	return ok
}

// takesWhole reports whether e initialises all of a t, rather than its first part.
func takesWhole(t *front.Type, e front.Expr) bool {
	from := e.Type()
	sameClass := t.Kind == front.Record && from.Kind == front.Record && from.Class == t.Class
	isString := t.Kind == front.Array && from.Kind == front.Array && t.Elem.IsInteger()
	return !isAggregate(t) || isList(e) || sameClass || isString
}

// fill initialises an aggregate from the front of a list, whose inner braces may be left out.
func (r *run) fill(t *front.Type, elems *[]front.Expr) value {
	count, part, ok := r.parts(t)
	if !ok {
		return r.giveUp()
	}
	v := newAggregate(t, count)
	r.depth++
	for i := 0; i < count && !r.unsure; i++ {
		switch t := part(i); {
		case len(*elems) == 0:
			v.slots[i] = r.omitted(v, i, t)
		case takesWhole(t, (*elems)[0]):
			v.slots[i] = r.initialize(t, (*elems)[0])
			*elems = (*elems)[1:]
		default:
			v.slots[i] = r.fill(t, elems)
		}
	}
	r.depth--
	return v
}

// omitted returns the value of a part that has no initialiser in the list.
func (r *run) omitted(whole value, index int, t *front.Type) value {
	class, _ := whole.object.(*front.Class)
	if class == nil || index < len(class.Bases) {
		return r.zero(t)
	}
	field := class.Fields[index-len(class.Bases)]
	if r.Env.NeedInit(field); field.Init == nil {
		return r.zero(t)
	}
	outer := r.frame
	r.frame = &frame{this: temporary(whole)}
	v := r.initialize(t, field.Init)
	r.frame = outer
	return v
}

func (r *run) construct(e *front.Construct) value {
	switch {
	case e.Func != nil && e.T.Kind == front.Record:
		return r.constructWith(e.T, e.Func, e.Args)
	case isAggregate(e.T) && (len(e.Args) > 0 || e.Func == nil):
		return r.giveUp()
	case len(e.Args) == 1:
		return r.initialize(e.T, e.Args[0])
	}
	return r.zero(e.T)
}

func (r *run) constructWith(t *front.Type, constructor *front.Func, args []front.Expr) value {
	if constructor.Implicit || constructor.Defaulted {
		switch {
		case len(args) == 0:
			var none []front.Expr
			return r.fill(t, &none)
		case len(args) == 1 && constructor.Trivial:
			return r.initialize(t, args[0])
		}
		return r.giveUp()
	}
	if !constructor.Constexpr {
		return r.invoke(constructor, value{}, args)
	}
	this := temporary(r.blank(t))
	r.invoke(constructor, this, args)
	return this.slots[0]
}

// initMember runs one initialiser of a constructor.
func (r *run) initMember(this value, init *front.MemberInit) {
	switch {
	case init.Init == nil:
	case init.Field != nil:
		v := r.initialize(init.Field.Type, init.Init)
		r.store(r.field(this, init.Field), v)
	case init.Init.Type().Kind == front.Record:
		v := r.load(init.Init)
		r.store(r.base(this, init.Init.Type().Class), v)
	default:
		r.giveUp()
	}
}

// field returns a reference to a field. An aggregate knows its class, so a
// reference needs no adjusting when it is converted to a base.
func (r *run) field(ref value, field *front.Var) value {
	owner := r.base(ref, field.Class())
	if owner.kind != reference || owner.access >= atRunTime {
		return r.inside(owner, 0, false)
	}
	for i, candidate := range field.Class().Fields {
		if candidate == field {
			return r.inside(owner, len(field.Class().Bases)+i, false)
		}
	}
	return r.giveUp()
}

// base returns a reference to the part of an object that is of a class: the
// object itself, a base or an anonymous member.
func (r *run) base(ref value, class *front.Class) value {
	if ref.kind != reference || ref.access >= atRunTime {
		return ref
	}
	if found, ok := r.findBase(ref, class); ok {
		return found
	}
	return value{kind: reference, access: unknowable}
}

func (r *run) findBase(ref value, wanted *front.Class) (value, bool) {
	if uint64(ref.n) >= uint64(len(ref.slots)) || ref.slots[ref.n].kind != aggregate {
		return value{}, false
	}
	class, ok := ref.slots[ref.n].object.(*front.Class)
	if !ok || class == wanted {
		return ref, ok
	}
	for i := range len(class.Bases) + len(class.Fields) {
		if i < len(class.Bases) || class.Fields[i-len(class.Bases)].Name == "" {
			if found, ok := r.findBase(r.inside(ref, i, false), wanted); ok {
				return found, true
			}
		}
	}
	return value{}, false
}

// closure holds a slot for each capture.
func (r *run) closure(e *front.Lambda) value {
	v := newAggregate(e.T, len(e.Captures))
	for i, capture := range e.Captures {
		var ref value
		switch {
		case capture.Var != nil && capture.Init != nil:
			v.slots[i] = r.initialize(capture.Var.Type, capture.Init)
			continue
		case capture.Var != nil:
			ref = r.variable(capture.Var)
		case r.frame != nil:
			ref = r.frame.this
		}
		if v.slots[i] = ref; !capture.ByRef {
			if slot := r.slot(ref); slot != nil {
				v.slots[i] = r.clone(*slot)
			}
		}
	}
	return v
}
