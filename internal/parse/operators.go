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
		if t := operand.Type(); t.Kind == front.Record && op != "," && (op != "&" || len(operands) > 1) && (i > 0 || !op.Assigns()) {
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
	e := &front.Binary{Op: op, OpPos: pos, X: x, Y: y}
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

func (p *parser) truthType() *front.Type {
	if p.cxx {
		return boolType
	}
	return intType
}

// builtinBinary returns the result of a built-in operator, or nil if the operands do not fit.
func (p *parser) builtinBinary(e *front.Binary) *front.Type {
	op, x, y := e.Op, e.X.Type().Decayed(), e.Y.Type().Decayed()
	switch {
	case op == ",":
		return declaredAs(e.Y)
	case op.Assigns():
		return p.builtinAssignment(e, x, y)
	case !x.Known() || !y.Known():
		if (op.Compares() || op == "&&" || op == "||") && !isDependent(x) && !isDependent(y) {
			return p.truthType()
		}
		if x.Kind == front.Pointer && op == "+" {
			return x.Unqualified()
		}
		return vagueOf(x, y)
	case op == ".*" || op == "->*":
		if y.Kind == front.MemberPointer {
			return referenceTo(y.Elem, front.LValueRef)
		}
		return nil
	}
	return p.builtinArithmetic(op, x, y)
}

func (p *parser) builtinArithmetic(op front.Op, x, y *front.Type) *front.Type {
	switch op {
	case "&&", "||", "<", "<=", ">", ">=", "==", "!=":
		if x.IsScalar() && y.IsScalar() && !(op.Compares() && (x.IsFloat() && y.Kind == front.Pointer || y.IsFloat() && x.Kind == front.Pointer)) {
			return p.truthType()
		}
	case "<=>":
		return unknownType
	case "<<", ">>":
		if x.IsInteger() && y.IsInteger() {
			return promoted(x)
		}
	case "%", "&", "|", "^":
		if x.IsInteger() && y.IsInteger() {
			return commonArithmetic(x, y)
		}
	default:
		switch {
		case x.IsArithmetic() && y.IsArithmetic():
			return commonArithmetic(x, y)
		case x.Kind == front.Pointer && y.IsInteger() && (op == "+" || op == "-"):
			return x.Unqualified()
		case y.Kind == front.Pointer && x.IsInteger() && op == "+":
			return y.Unqualified()
		case x.Kind == front.Pointer && y.Kind == front.Pointer && op == "-":
			return differenceType
		}
	}
	return nil
}

func (p *parser) builtinAssignment(e *front.Binary, x, y *front.Type) *front.Type {
	if !x.Known() {
		return x
	}
	if _, isBad := e.X.(*front.BadExpr); !isBad && (!e.X.LValue() && x.Kind != front.Record || e.X.Type().IsConst() || e.X.Type().Kind == front.Array) {
		p.invalid(e.OpPos, "the left side of '%s' cannot be changed", e.Op)
	}
	switch {
	case !y.Known():
	case e.Op != "=" && p.builtinArithmetic(e.Op[:len(e.Op)-1], x, y) == nil:
		return nil
	case p.cxx && x.Kind == front.Record || x.IsScalar() != y.IsScalar():
		return nil
	}
	if p.cxx {
		return declaredAs(e.X)
	}
	return x.Unqualified()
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

func (p *parser) builtinUnary(e *front.Unary) *front.Type {
	t := e.X.Type()
	if e.Op == "&" {
		return p.addressOf(e.X)
	}
	if !t.Known() {
		return vagueOf(t)
	}
	switch value := t.Decayed(); e.Op {
	case "*":
		if value.Kind == front.Pointer {
			return referenceTo(value.Elem, front.LValueRef)
		}
	case "!":
		if value.IsScalar() {
			return p.truthType()
		}
	case "++", "--":
		if (t.IsArithmetic() || t.Kind == front.Pointer) && e.X.LValue() && !t.IsConst() {
			if p.cxx && !e.Postfix {
				return declaredAs(e.X)
			}
			return t.Unqualified()
		}
	case "+", "-", "~":
		if value.IsArithmetic() && (e.Op != "~" || !value.IsFloat()) || value.Kind == front.Pointer && e.Op == "+" {
			return promoted(value)
		}
	default:
		if t.Kind == front.Complex {
			return referenceTo(t.Elem, front.LValueRef)
		}
		return t
	}
	return nil
}

func (p *parser) addressOf(x front.Expr) *front.Type {
	t := x.Type()
	if ident, isIdent := x.(*front.Ident); isIdent && ident.Qualified {
		switch member := ident.Object.(type) {
		case *front.Var:
			if member.Kind == front.Field {
				return &front.Type{Kind: front.MemberPointer, Elem: t, Class: namedClass(member)}
			}
		case *front.Func:
			if member.IsMethod() {
				return &front.Type{Kind: front.MemberPointer, Elem: t, Class: member.Class()}
			}
		case nil:
			return vagueOf(t)
		}
	}
	switch {
	case overloadedName(x) != nil || t.Kind == front.Dependent:
		return vagueOf(t)
	case !x.LValue() && t.Kind != front.Function && t.Kind != front.Record:
		return nil
	}
	return front.PointerTo(t)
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

func (p *parser) typeConditional(e *front.Conditional) {
	then := e.Then
	if then == nil {
		then = e.Cond
	}
	a, b := valueType(then.Type()), valueType(e.Else.Type())
	result := vagueOf(a, b)
	_, thenThrows := front.Unparen(then).(*front.Throw)
	switch {
	case !a.Known() || !b.Known():
	case p.cxx && then.LValue() && e.Else.LValue() && sameUnqualified(then.Type(), e.Else.Type()):
		result = referenceTo(qualified(then.Type(), e.Else.Type().Qual), front.LValueRef)
	case thenThrows:
		result = b
	case sameType(a, b) || b.Kind == front.Void:
		result = a
	case a.IsArithmetic() && b.IsArithmetic():
		result = commonArithmetic(a, b)
	case a.Kind == front.Pointer && p.conversion(e.Else, a, false).rank != impossible:
		result = a
	case b.Kind == front.Pointer && a.IsScalar():
		result = b
	case p.cxx && (a.Kind == front.Record || b.Kind == front.Record):
		toA, toB := p.conversion(e.Else, a, true).rank < unsure, p.conversion(then, b, true).rank < unsure
		if toA && !toB {
			result = a
		} else if toB && !toA {
			result = b
		}
	}
	e.Typed = typed(spanOf(e.Cond, e.Else), result)
}
