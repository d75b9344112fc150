package lower

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

func (l *lowerer) fortranCall(e *front.Call) *ir.Instr {
	switch {
	case e.Func != nil && e.Func.Model:
		return l.modelledCall(e)
	case e.Func.Has(front.StatementFunction):
		return l.statementFunction(e)
	case e.Launch != nil:
		l.fortranLaunch(e)
		return l.integer(0)
	case e.Func != nil:
		return l.callWith(e, e.Func, e.Actuals())
	}
	actuals := e.Actuals()
	if member, ok := e.Fun.(*front.Member); ok && member.Object == nil {
		actuals = append(actuals, member.X)
	}
	v := front.VarOf(e.Fun)
	if v == nil || v.Type.Kind != front.Function {
		return l.emit(l.procedureCall(e, nil, actuals))
	}
	// The interface of a dummy procedure or a pointer tells how its arguments are passed.
	like := v.Fortran.Interface
	in := l.procedureCall(e, like, (&front.Call{Func: like, Args: e.Args}).Actuals())
	in.Func, in.Z = nil, l.quietly(e.Fun)
	return l.emit(in)
}

// applied lowers name(args) where the name is not known. An array has no effect on its subscripts, but a function may.
func (l *lowerer) applied(e *front.Applied) *ir.Instr {
	if slices.ContainsFunc(e.Args, func(arg front.Expr) bool { _, is := arg.(*front.Triplet); return is }) {
		l.elements(e.Args)
		return l.outside(unknownType)
	}
	return l.emit(l.procedureCall(e, nil, (&front.Call{Args: e.Args}).Actuals()))
}

// callWith lowers a call of a procedure that is not modelled. An absent argument is nil.
func (l *lowerer) callWith(e front.Expr, fn *front.Func, actuals []front.Expr) *ir.Instr {
	in := l.procedureCall(e, l.definitionOf(fn), actuals)
	for len(in.Args) < len(in.Func.Params) {
		in.Args = append(in.Args, l.unknown(anyPointer))
	}
	if hosted := l.hostedBy(in.Func); hosted != nil {
		in.Args = in.Args[:len(in.Func.Params)]
		for _, v := range hosted {
			if original := l.fortran.originals[v]; original != nil {
				in.Args = append(in.Args, original)
			} else {
				in.Args = append(in.Args, l.variable(v))
			}
		}
	}
	if in.Func.Has(front.Elemental) && slices.ContainsFunc(actuals, func(arg front.Expr) bool { return arg != nil && arg.Type().Kind == front.Array }) {
		// Its body would only show what happens to the first elements.
		in.Flags |= ir.Doubtful
	}
	return l.emit(in)
}

// procedureCall lowers the arguments of a call of fn, which is nil if it is not known.
func (l *lowerer) procedureCall(e front.Expr, fn *front.Func, actuals []front.Expr) ir.Instr {
	in := ir.Instr{Op: ir.Call, Type: e.Type().Element(), Node: e, More: l.more(ir.More{Func: fn, Written: slices.Clone(actuals)})}
	if e == l.statement {
		in.Flags = ir.Statement
	}
	if fn != nil && (fn.Virtual || l.replaced(fn)) {
		in.Flags |= ir.Doubtful
	}
	if e.LValue() {
		in.Type = anyPointer
	}
	params := make([]*front.Var, len(actuals))
	if fn != nil {
		copy(params, fn.Params)
	}
	for i, actual := range actuals {
		in.Args = append(in.Args, l.actual(actual, params[i]))
		if params[i] == nil || ir.PassedAs(params[i]).IsReference() {
			in.ByAddress |= 1 << i
		}
		if addr := in.Args[i]; params[i].Has(front.IntentOut) && !params[i].Has(front.IntentIn) && addr.Op == ir.Slot && addr.Has(ir.Blank) {
			l.put(addr, l.unknown(addr.Type)) // whatever the body does in this configuration
		}
		if actual == nil {
			in.Written[i] = e
		} else if v := front.VarOf(actual); isInput(params[i]) || !actual.LValue() || v != nil && slices.Contains(l.fortran.counters, v) {
			in.ReadOnly |= 1 << i
		}
	}
	in.Else = l.collect(func() {
		for i, actual := range actuals {
			if actual != nil && actual.LValue() && in.ByAddress.Has(i) && !ir.IsIndirect(params[i]) {
				l.byIntent(in.Args[i], actual, params[i], e)
			}
		}
	})
	return in
}

// isInput reports whether nothing that a dummy argument leads to may change.
func isInput(param *front.Var) bool {
	return param.Has(front.IntentIn) && !param.Has(front.IntentOut|front.IsPointer)
}

// byIntent does to an argument what the interface of a callee says, where its body is not followed.
func (l *lowerer) byIntent(addr *ir.Instr, actual front.Expr, param *front.Var, call front.Expr) {
	t := actual.Type()
	if isInput(param) && !param.Has(front.Optional|front.Allocatable) && addr.Op == ir.Slot && addr.Has(ir.Blank) {
		l.access(ir.Instr{Op: ir.Load, X: addr, Type: t, Node: actual})
	} else if !t.IsScalar() {
		return // it may use any part
	} else if param.Has(front.IntentOut) && !param.Has(front.IntentIn) && param.Type.Kind != front.Array {
		l.access(ir.Instr{Op: ir.Store, X: addr, Y: l.outside(t), Type: t, Node: actual, By: call})
	} else if param == nil || param.Has(front.IntentIn) {
		l.load(addr, t, actual).Flags |= ir.Doubtful
	}
}

// actual lowers the argument for a dummy one, which is nil if it is not known.
func (l *lowerer) actual(e front.Expr, param *front.Var) *ir.Instr {
	switch {
	case e == nil:
		return l.integer(0)
	case param.Has(front.ByValue):
		return l.convert(l.whole(e), e.Type().Element(), param.Type.Element())
	case ir.IsIndirect(param) && isIndirect(e):
		addr, _ := l.holder(e)
		return addr
	case ir.IsIndirect(param):
		return l.temporary(l.pointerTo(e), anyPointer)
	case e.Type().Kind == front.Function:
		return l.value(e)
	case isIndirect(e) && (param == nil || param.Has(front.Optional|front.Allocatable)):
		// It need not be associated, or the callee may take the pointer itself.
		addr, v := l.holder(e)
		data := l.quietData(addr, v)
		mayChange := !front.BaseVar(e).Has(front.IntentIn) || front.BaseVar(e).Has(front.IntentOut)
		if param == nil && v.Has(front.IsPointer) && mayChange && (addr.Op == ir.Slot || addr.Op == ir.FieldAddr) {
			l.havoc(addr, e)
		}
		return data
	}
	return l.address(e)
}

// statementFunction lowers the expression of a statement function in place of its call.
func (l *lowerer) statementFunction(e *front.Call) *ir.Instr {
	fn, args := e.Func, l.elements(e.Args)
	if len(args) != len(fn.Params) || fn.Fortran.Value == nil || slices.Contains(l.fortran.inlining, fn) || len(l.fortran.inlining) > deepestMember {
		return l.outside(e.Type())
	}
	for i, param := range fn.Params {
		defer func(outer *ir.Instr) { l.vars[param] = outer }(l.vars[param])
		l.vars[param] = l.temporary(args[i], param.Type)
	}
	l.fortran.inlining = append(l.fortran.inlining, fn)
	defer func() { l.fortran.inlining = l.fortran.inlining[:len(l.fortran.inlining)-1] }()
	return l.valueAs(fn.Fortran.Value, e.Type())
}

func (l *lowerer) fortranLaunch(e *front.Call) {
	var given []operand
	for _, arg := range e.Launch.Args {
		given = append(given, l.launchOperand(arg))
	}
	if e.Func == nil || len(e.Func.Params) != len(e.Actuals()) {
		l.emit(l.procedureCall(e, nil, e.Actuals()))
		return
	}
	config, call := l.configuration(given), l.procedureCall(e, e.Func, e.Actuals())
	l.emit(ir.Instr{Op: ir.Launch, Node: e, More: l.more(ir.More{Func: l.definitionOf(e.Func), Args: slices.Concat(call.Args, config), Written: call.Written, Config: e.Launch.Args})})
}

func (l *lowerer) launchOperand(e front.Expr) operand {
	if _, named := e.(*front.KeywordArg); named {
		return operand{l.outside(intType), unknownType}
	}
	return l.operand(e)
}

// structure returns the value of a structure constructor that gives all components in order, or nil.
func (l *lowerer) structure(e *front.Constructed) *ir.Instr {
	t := e.Type()
	if t.Kind != front.Record || len(t.Class.Bases) > 0 || len(t.Class.Fields) != len(e.Elems) ||
		slices.ContainsFunc(t.Class.Fields, func(field *front.Var) bool { return !ir.TypeOf(field).IsArithmetic() }) ||
		slices.ContainsFunc(e.Elems, func(x front.Expr) bool { _, named := x.(*front.KeywordArg); return named }) {
		return nil
	}
	value := l.emptyRecord()
	for i, field := range t.Class.Fields {
		value = l.insert(value, field, l.valueAs(e.Elems[i], field.Type))
	}
	return value
}

// modelledCall lowers a call of an intrinsic procedure, or of one that a model describes.
func (l *lowerer) modelledCall(e *front.Call) *ir.Instr {
	fn, actuals, t := e.Func, e.Actuals(), e.Type().Element()
	if value := l.intrinsic(e, actuals); value != nil {
		return value
	}
	if fn.Has(front.Elemental) && len(fn.Params) == 0 {
		var args []*ir.Instr
		for _, actual := range actuals {
			args = append(args, l.value(actual))
		}
		return l.pure(fn.Name, t, args...)
	} else if fn.Has(front.Pure) && len(fn.Params) == 0 {
		return l.pure(fn.Name, t, l.elements(actuals)...)
	}
	c := &invocation{node: e, fn: fn, result: t}
	for i, actual := range actuals {
		// Only arguments at the end may be left out of the routines that have words.
		if actual == nil {
			actual = &front.Literal{Typed: front.Typed{Span: e.Span, T: intType}, Value: front.Value{Known: true}}
		}
		var param *front.Var
		if i < len(fn.Params) {
			param = fn.Params[i]
		}
		isData := i == 0 && slices.ContainsFunc([]string{"maps", "unmaps", "updates", "asks", "remaps"}, c.has)
		if actual.LValue() && (isData || param.Has(front.IntentOut) || actual.Type().Kind == front.Array) {
			c.args, c.types = append(c.args, l.address(actual)), append(c.types, front.PointerTo(actual.Type().Element()))
		} else {
			c.args, c.types = append(c.args, l.whole(actual)), append(c.types, intType)
		}
		c.written = append(c.written, actual)
	}
	for _, special := range [...]func(*lowerer, *invocation) *ir.Instr{(*lowerer).threadCall, (*lowerer).deviceCall, (*lowerer).dataCall} {
		if result := special(l, c); result != nil {
			return result
		}
	}
	l.passAll(c)
	switch {
	case c.has("stops"):
		l.emit(ir.Instr{Op: ir.Stop, Node: e})
	case c.has("atomic"):
		return l.synced(t)
	}
	return l.outside(t)
}

// passAll does to the arguments of a modelled procedure what their intents say.
func (l *lowerer) passAll(c *invocation) {
	for i, written := range c.written {
		switch declared := i < len(c.fn.Params); {
		case !isPointer(c.types[i]):
		case !declared && c.fn.Params == nil:
			l.havoc(c.args[i], c.node)
		case c.has("atomic") && i == 0:
			l.touch(c, i, ir.Writes)
		case !declared || !c.fn.Params[i].Has(front.IntentOut):
			l.touch(c, i, 0)
		case c.has("associates") && isIndirect(written):
			l.associate(written, l.unknown(anyPointer), c.expr())
		case written.Type().IsScalar() && !c.fn.Params[i].Has(front.IntentIn) && c.fn.Has(front.Intrinsic):
			l.access(ir.Instr{Op: ir.Store, X: c.args[i], Y: l.outside(written.Type()), Type: written.Type(), Node: written, By: c.expr()})
		default:
			l.touch(c, i, ir.Writes)
		}
	}
}

// deviceCall lowers the routines by which the threads of a GPU wait for each other, and returns nil for others.
func (l *lowerer) deviceCall(c *invocation) *ir.Instr {
	if c.has("barrier") || c.has("warp") || c.has("waits_somehow") {
		return l.gpuCall(c)
	}
	return nil
}

var integerOperators = map[string]ir.Operator{"mod": ir.Rem, "and": ir.And, "or": ir.Or, "xor": ir.Xor, "shl": ir.Shl, "shr": ir.Shr}

// intrinsic returns the value of a function that the IR has operations for, or nil.
func (l *lowerer) intrinsic(e *front.Call, args []front.Expr) *ir.Instr {
	meaning, t := ir.Meaning(e.Func), e.Type().Element()
	if len(args) == 0 || slices.Contains(args, nil) {
		return nil
	}
	switch op, isOperator := integerOperators[meaning]; {
	case isOperator && len(args) == 2 && isIntegral(t):
		return l.combine(op, l.scalarOperand(args[0]), l.scalarOperand(args[1]))
	case meaning == "bit" && len(args) == 2:
		shifted := l.binary(ir.Shr, wideType, l.value(args[0]), l.value(args[1]))
		return l.unary(ir.Truth, l.binary(ir.Rem, wideType, shifted, l.integer(2)))
	case meaning == "min" || meaning == "max":
		result := l.scalarOperand(args[0])
		for _, arg := range args[1:] {
			result.Instr = l.combine(map[bool]ir.Operator{true: ir.Min, false: ir.Max}[meaning == "min"], result, l.scalarOperand(arg))
		}
		return result.Instr
	case meaning == "abs" && isIntegral(t):
		x := l.value(args[0])
		return l.binary(ir.Max, wideType, x, l.binary(ir.Sub, wideType, l.integer(0), x))
	case meaning == "convert" && args[0].Type().Element().Kind != front.Complex:
		return l.convert(l.value(args[0]), args[0].Type().Element(), t)
	case meaning == "ceil" || meaning == "floor" || meaning == "round":
		return l.unary(ir.ToInt, l.pure(meaning, doubleType, l.value(args[0])))
	case meaning == "merge" && len(args) == 3:
		yes, no := l.value(args[0]), l.value(args[1])
		return l.choice(l.condition(args[2]), yes, no, args[2])
	case meaning == "address":
		// From here on it may be reached in ways that are not followed.
		l.put(l.unknown(anyPointer), l.quietAddress(args[0]))
		return l.outside(t)
	case meaning == "present" || meaning == "status" || meaning == "inquiry":
		return l.inquiry(e, meaning, args)
	}
	return nil
}

func (l *lowerer) quietAddress(e front.Expr) *ir.Instr {
	defer l.flagAccesses(ir.Quiet)()
	return l.address(e)
}

// inquiry lowers a function that asks about its first argument without reading it.
func (l *lowerer) inquiry(e *front.Call, meaning string, args []front.Expr) *ir.Instr {
	t, v := e.Type().Element(), front.VarOf(args[0])
	switch {
	case meaning == "present" && v != nil && !v.Has(front.ByValue) && l.vars[v] != nil:
		return l.unary(ir.Truth, l.vars[v])
	case meaning != "inquiry" && isIndirect(args[0]):
		addr, _ := l.holder(args[0])
		return l.unary(ir.Truth, l.pure(e.Func.Name, t, l.get(addr, anyPointer)))
	case meaning == "status" && v != nil && !l.isPerThread(v) && l.variable(v).Directive == nil:
		return l.unary(ir.Truth, l.pure(e.Func.Name, t, l.variable(v), l.get(l.variable(v), intType)))
	case meaning != "inquiry":
		return l.unary(ir.Truth, l.outside(t))
	}
	// The shape of a variable is the same for its private copies, unless they allocate themselves.
	if rest := l.elements(args[1:]); v != nil && !v.Has(front.Allocatable|front.IsPointer) && v.Fortran != nil && v.Fortran.Selector == nil && l.vars[v] != nil && l.vars[v].Op == ir.Slot {
		return l.pure(e.Func.Name+" of "+v.Name, t, rest...)
	} else if args[0].LValue() {
		return l.pure(e.Func.Name, t, append(rest, l.quietAddress(args[0]))...)
	}
	return l.outside(t)
}
