package parse

import "github.com/hpcvet/hpcvet/front"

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
		floatAndPointer := x.IsFloat() && y.Kind == front.Pointer || y.IsFloat() && x.Kind == front.Pointer
		if x.IsScalar() && y.IsScalar() && !(op.Compares() && floatAndPointer) {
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
			return p.commonArithmetic(x, y)
		}
	default:
		switch {
		case x.IsArithmetic() && y.IsArithmetic():
			return p.commonArithmetic(x, y)
		case x.Kind == front.Pointer && y.IsInteger() && (op == "+" || op == "-"):
			return x.Unqualified()
		case y.Kind == front.Pointer && x.IsInteger() && op == "+":
			return y.Unqualified()
		case x.Kind == front.Pointer && y.Kind == front.Pointer && op == "-":
			return p.differenceType()
		}
	}
	return nil
}

func (p *parser) builtinAssignment(e *front.Binary, x, y *front.Type) *front.Type {
	if !x.Known() {
		return x
	}
	unassignable := !e.X.LValue() && x.Kind != front.Record || e.X.Type().IsConst() || e.X.Type().Kind == front.Array
	if _, isBad := e.X.(*front.BadExpr); unassignable && !isBad {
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
		result = p.commonArithmetic(a, b)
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
