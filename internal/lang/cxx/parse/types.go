package parse

import (
	"slices"
	"strconv"

	"github.com/hpcvet/hpcvet/front"
)

var (
	unknownType   = front.Basic(front.Unknown)
	dependentType = front.Basic(front.Dependent)
	voidType      = front.Basic(front.Void)
	boolType      = front.Basic(front.Bool)
	intType       = front.Basic(front.Int)
)

func (p *parser) sizeType() *front.Type       { return front.Basic(p.options.Platform.SizeKind()) }
func (p *parser) differenceType() *front.Type { return front.Basic(p.options.Platform.SizeKind() - 1) }

// dependent is the Impl of a Dependent type whose form matters to deduction or
// to telling declarations apart. One group of fields is set.
type dependent struct {
	param *templateParam

	template *template
	args     []templateArg

	outer  *front.Type // of outer::member
	member string

	owner, pointee *front.Type // of pointee owner::*

	expansion *front.Type // of expansion...

	spelling string // of decltype(...) and the like
}

func dependentOn(form dependent) *front.Type { return &front.Type{Kind: front.Dependent, Impl: &form} }

var formless = &dependent{}

func formOf(t *front.Type) *dependent {
	if form, ok := t.Impl.(*dependent); ok {
		return form
	}
	return formless
}

// vagueOf returns the type of a result that rests on operands which are not all known.
func vagueOf(operands ...*front.Type) *front.Type {
	if slices.ContainsFunc(operands, isDependent) {
		return dependentType
	}
	return unknownType
}

func isDependent(t *front.Type) bool {
	for ; t != nil; t = t.Elem {
		inTemplate := t.Class != nil && t.Class.Templated || t.Enum != nil && t.Enum.Templated
		dependentLength := t.Len == front.UnknownLength && t.Impl != nil
		if t.Kind == front.Dependent || inTemplate || dependentLength || slices.ContainsFunc(t.Params, isDependent) {
			return true
		}
	}
	return false
}

// isVague reports whether t is, or is made of, something unknown or dependent.
func isVague(t *front.Type) bool {
	for ; t != nil; t = t.Elem {
		if !t.Known() || t.Len == front.UnknownLength {
			return true
		}
		vagueClass := t.Class != nil && (t.Class.Templated || classOf(t.Class).vague)
		if vagueClass || slices.ContainsFunc(t.Params, isVague) {
			return true
		}
	}
	return false
}

func qualified(t *front.Type, q front.Qualifiers) *front.Type { return t.WithQualifiers(t.Qual | q) }

func referenceTo(t *front.Type, kind front.Kind) *front.Type {
	if t.Kind == front.LValueRef || t.Kind == kind {
		return t
	}
	return &front.Type{Kind: kind, Elem: t.NonReference()}
}

func arrayOf(elem *front.Type, length int64) *front.Type {
	return &front.Type{Kind: front.Array, Qual: elem.Qual, Elem: elem, Len: length}
}

func withResult(function, result *front.Type) *front.Type {
	changed := *function
	changed.Elem = result
	return &changed
}

// valueType is the type that a value has once it is loaded.
func valueType(t *front.Type) *front.Type { return t.NonReference().Decayed().Unqualified() }

// typeOfAlias returns the type that a typedef's name stands for.
func typeOfAlias(alias *front.Typedef) *front.Type {
	if alias.Impl == nil {
		named := *alias.Type
		named.Alias = alias
		alias.Impl = &named
	}
	return alias.Impl.(*front.Type)
}

// typeOfObject returns the type that an object names, or nil.
func typeOfObject(object front.Object) *front.Type {
	switch object := object.(type) {
	case *front.Typedef:
		return typeOfAlias(object)
	case *front.Class:
		return classOf(object).typ
	case *front.Enum:
		return enumOf(object).typ
	}
	return nil
}

// sameType compares types by their form, so dependent ones too. All unknown types are alike.
func sameType(a, b *front.Type) bool {
	return a.Qual == b.Qual && sameUnqualified(a, b)
}

func sameUnqualified(a, b *front.Type) bool {
	switch {
	case a.Kind != b.Kind || a.Len != b.Len || a.Class != b.Class || a.Enum != b.Enum || a.Variadic != b.Variadic:
		return false
	case a.Kind == front.Dependent:
		return string(formOf(a).key(nil)) == string(formOf(b).key(nil))
	case a.Kind == front.Array:
		return sameUnqualified(a.Elem, b.Elem)
	}
	return slices.EqualFunc(a.Params, b.Params, sameType) && (a.Elem == nil || sameType(a.Elem, b.Elem))
}

// typeKey appends text that is equal for the same types.
func typeKey(key []byte, t *front.Type) []byte {
	for ; t != nil; t = t.Elem {
		key = append(key, 'A'+byte(t.Kind), 'a'+byte(t.Qual))
		switch {
		case t.Class != nil:
			key = strconv.AppendInt(key, int64(classOf(t.Class).id), 10)
		case t.Enum != nil:
			key = strconv.AppendUint(key, uint64(t.Enum.Pos), 10)
		case t.Kind == front.Array:
			key = strconv.AppendInt(key, t.Len, 10)
		case t.Kind == front.Dependent:
			key = formOf(t).key(key)
		case t.Kind == front.Function:
			key = append(key, '(')
			for _, param := range t.Params {
				key = typeKey(key, param)
			}
			key = append(strconv.AppendBool(key, t.Variadic), ')')
		}
	}
	return append(key, ';')
}

func (d *dependent) key(key []byte) []byte {
	switch {
	case d.owner != nil:
		return typeKey(typeKey(append(key, '*'), d.owner), d.pointee)
	case d.param != nil:
		return d.param.key(key)
	case d.template != nil:
		return argsKey(d.template.key(key), d.args)
	case d.outer != nil:
		return append(typeKey(key, d.outer), d.member...)
	case d.expansion != nil:
		return append(typeKey(key, d.expansion), "..."...)
	}
	return append(key, d.spelling...)
}

// promoted applies the integer promotions.
func promoted(t *front.Type) *front.Type {
	switch {
	case t.Kind == front.Enumeration && !t.Enum.Scoped:
		return promoted(t.Enum.Underlying)
	case t.Kind == front.Char32:
		return front.Basic(front.UInt)
	case front.Bool <= t.Kind && t.Kind < front.Int:
		return intType
	case t.Kind <= front.LongDouble:
		return front.Basic(t.Kind)
	}
	return t.Unqualified()
}

// commonArithmetic applies the usual arithmetic conversions.
func (p *parser) commonArithmetic(a, b *front.Type) *front.Type {
	a, b = promoted(a), promoted(b)
	if a.Kind < b.Kind {
		a, b = b, a
	}
	switch {
	case !b.Known():
		return b
	case a.Kind <= front.ULongLong:
		return front.Basic(p.options.Platform.CommonKind(a.Kind, b.Kind))
	}
	return a
}

// typed describes an expression whose declared type may be a reference.
func typed(span front.Span, declared *front.Type) front.Typed {
	return front.Typed{Span: span, T: declared.NonReference(), IsLValue: declared.Kind == front.LValueRef || !declared.Known()}
}

func lvalue(span front.Span, t *front.Type) front.Typed {
	return front.Typed{Span: span, T: t.NonReference(), IsLValue: true}
}

// operandOf makes up an operand of a declared type, to ask what would happen to one.
func operandOf(at front.Pos, declared *front.Type) front.Expr {
	return &front.Opaque{Typed: typed(front.Span{First: at, Last: at}, declared)}
}

func badExpr(span front.Span) front.Expr { return &front.BadExpr{Typed: typed(span, unknownType)} }
