package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

func isUserType(e front.Expr) bool {
	return e.Type().Kind == front.Record || e.Type().Kind == front.Enumeration
}

// operator chooses the overloaded operator for the operands. Viable is No if none fits.
func (p *parser) operator(op front.Op, at front.Pos, operands ...front.Expr) choice {
	if dependentArgs(operands) {
		return choice{result: dependentType}
	}
	name := "operator" + string(op)
	r := &request{args: operands, at: at, operator: true, standardOnly: true}
	open := false
	for _, operand := range operands {
		r.standardOnly = r.standardOnly && operand.Type().Kind != front.Record
	}
	if t := operands[0].Type(); t.Kind == front.Record {
		complete := p.completeClass(t.Class)
		if b := p.lookupMember(t.Class, name, anyName); op == "=" && complete {
			r.funcs = p.assignments(t.Class)
		} else if b != nil {
			r.funcs, open = b.funcs, b.vague != nil
		}
		open = open || !complete
	}
	if op != "=" && op != "()" && op != "[]" && op != "->" {
		r.funcs = p.lookupByArguments(union(r.funcs, p.freeOperators(name)), name, operands)
	}
	chosen := p.resolve(r)
	if chosen.viable == front.No && open {
		return choice{result: unknownType}
	}
	return chosen
}

// freeOperators looks an operator up outside all classes.
func (p *parser) freeOperators(name string) []*front.Func {
	if b := p.lookup(name, nonMember); b != nil {
		return b.funcs
	}
	return nil
}

// overloaded applies an overloaded operator if one fits, and converts the operands for it.
// Otherwise it converts classes to what the built-in operator takes, and says whether its failure would be certain.
func (p *parser) overloaded(op front.Op, at front.Pos, operands []front.Expr) (f *front.Func, result *front.Type, certain bool) {
	if !p.cxx || !slices.ContainsFunc(operands, isUserType) {
		return nil, nil, true
	}
	if !operands[0].Type().Known() {
		return nil, vagueOf(operands[0].Type()), false
	}
	chosen := p.operator(op, at, operands...)
	switch {
	case chosen.f != nil && chosen.f.Class() != nil:
		p.complain(chosen, at, chosen.f.Name)
		return p.use(chosen, operands[1:], at), chosen.result, true
	case chosen.f != nil:
		p.complain(chosen, at, chosen.f.Name)
		return p.use(chosen, operands, at), chosen.result, true
	case chosen.result.Kind != front.Unknown:
		return nil, chosen.result, false
	}
	certain = chosen.viable == front.No
	for i, operand := range operands {
		// The comma, taking an address and assigning to it work on a class as it is.
		takesAsIs := op == "," || op == "&" && len(operands) == 1 || i == 0 && op.Assigns()
		if t := operand.Type(); t.Kind == front.Record && !takesAsIs {
			operands[i] = p.asBuiltin(operand, op)
			certain = certain && (operands[i] != operand || len(p.conversionFuncs(t)) == 0 && !p.mayBeRewritten(op, t))
		}
	}
	return nil, nil, certain
}

// mayBeRewritten reports whether C++20 may derive a comparison from another operator of a class.
func (p *parser) mayBeRewritten(op front.Op, t *front.Type) bool {
	operands := []front.Expr{operandOf(front.NoPos, t)}
	return op.Compares() && slices.ContainsFunc([]string{"operator==", "operator<=>"}, func(name string) bool {
		return p.lookupMember(t.Class, name, anyName) != nil || p.options.Standard >= 2020 && len(p.lookupByArguments(nil, name, operands)) > 0
	})
}

// asBuiltin converts a class to the one scalar type that it can become.
func (p *parser) asBuiltin(e front.Expr, op front.Op) front.Expr {
	if op == "!" || op == "&&" || op == "||" {
		return p.asCondition(e)
	}
	var only *front.Type
	for _, f := range p.conversionFuncs(e.Type()) {
		t := f.Type.Elem
		if f.Explicit || !t.NonReference().IsScalar() || objectConversion(e, f).rank == impossible {
			continue
		}
		if only != nil && valueType(only).Kind != valueType(t).Kind {
			return e
		}
		if only == nil || t.Kind == front.LValueRef && !t.Elem.IsConst() {
			only = t
		}
	}
	if only == nil {
		return e
	}
	return p.coerce(e, only)
}

func (p *parser) binaryOf(op front.Op, pos front.Pos, x, y front.Expr) front.Expr {
	e := p.binaries.New()
	e.Op, e.OpPos, e.X, e.Y = op, pos, x, y
	var result *front.Type
	certain := true
	if p.cxx && (isUserType(x) || isUserType(y)) && op != ".*" {
		operands := []front.Expr{x, y}
		if op == "=" && x.Type().IsScalar() {
			operands[1] = p.coerce(y, x.Type().Unqualified())
			certain = !isOpenClass(y.Type())
		} else {
			e.Func, result, certain = p.overloaded(op, pos, operands)
		}
		e.X, e.Y = operands[0], operands[1]
	}
	if result == nil {
		if op == "=" && (bracedList(y) != nil || overloadedName(y) != nil) {
			e.Y = p.coerce(y, x.Type().Unqualified())
		}
		if result = p.builtinBinary(e); result == nil {
			p.invalidIf(certain, pos, "'%s' does not apply to '%s' and '%s'", op, x.Type(), y.Type())
			result = unknownType
		}
	}
	e.Typed = typed(spanOf(x, y), result)
	return e
}

// declaredAs returns the type by which typed would describe the expression.
func declaredAs(e front.Expr) *front.Type {
	if e.LValue() && e.Type().Known() {
		return referenceTo(e.Type(), front.LValueRef)
	}
	return e.Type()
}

func (p *parser) unaryOf(span front.Span, op front.Op, x front.Expr, postfix bool) front.Expr {
	e := &front.Unary{Op: op, Postfix: postfix, X: x}
	var result *front.Type
	certain := true
	if p.cxx && isUserType(x) && (op != "&" || p.declaresAddressOf(x.Type())) {
		operands := []front.Expr{x}
		if postfix {
			operands = append(operands, intLiteral(span, intType, 0))
		}
		e.Func, result, certain = p.overloaded(op, span.First, operands)
		e.X = operands[0]
	}
	if result == nil {
		if result = p.builtinUnary(e); result == nil {
			p.invalidIf(certain, span.First, "'%s' does not apply to this operand of type '%s'", op, x.Type())
			result = unknownType
		}
	}
	e.Typed = typed(span, result)
	return e
}

func (p *parser) declaresAddressOf(t *front.Type) bool {
	if t.Kind != front.Record {
		return false
	}
	b := p.lookupMember(t.Class, "operator&", anyName)
	return b != nil && b.funcs != nil
}

func (p *parser) indexOf(span front.Span, x, index front.Expr) front.Expr {
	e := &front.Index{X: x, Index: index}
	var result *front.Type
	certain := true
	if p.cxx && (x.Type().Kind == front.Record || index.Type().Kind == front.Record) {
		operands := []front.Expr{x, index}
		e.Func, result, certain = p.overloaded("[]", span.First, operands)
		e.X, e.Index = operands[0], operands[1]
	}
	if result != nil {
		e.Typed = typed(span, result)
		return e
	}
	base, offset := e.X.Type(), e.Index.Type()
	if base.IsInteger() && (offset.Kind == front.Pointer || offset.Kind == front.Array) {
		base, offset = offset, base
	}
	result = vagueOf(base, offset)
	switch {
	case base.Kind == front.Pointer || base.Kind == front.Array:
		if result = base.Elem; offset.Known() && !offset.IsInteger() {
			p.invalidIf(certain && !isOpenClass(offset), index.Pos(), "a subscript must be an integer, not '%s'", offset)
		}
	case base.Known() && offset.Known():
		p.invalidIf(certain, span.First, "'%s' is neither an array nor a pointer, so it takes no subscript", base)
	}
	e.Typed = lvalue(span, result)
	return e
}
