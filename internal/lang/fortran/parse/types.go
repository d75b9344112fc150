package parse

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

var unknown = front.Basic(front.Unknown)

// scalars holds the intrinsic types by category and kind parameter.
var scalars = func() (all [front.CharacterCategory + 1][17]*front.Type) {
	integers := map[int]front.Kind{0: front.Int, 1: front.SChar, 2: front.Short, 4: front.Int, 8: front.Long, 16: front.Int128}
	reals := map[int]front.Kind{0: front.Float, 2: front.Half, 3: front.Half, 4: front.Float, 8: front.Double, 10: front.LongDouble, 16: front.LongDouble}
	for bytes := range 17 {
		params := &front.FortranType{Bytes: bytes}
		if kind, ok := integers[bytes]; ok {
			all[front.IntegerCategory][bytes] = &front.Type{Kind: kind, Fortran: params}
			all[front.LogicalCategory][bytes] = &front.Type{Kind: front.Bool, Fortran: params}
			all[front.CharacterCategory][bytes] = &front.Type{Kind: front.Char, Fortran: params}
		}
		if kind, ok := reals[bytes]; ok {
			all[front.RealCategory][bytes] = &front.Type{Kind: kind, Fortran: params}
			all[front.ComplexCategory][bytes] = &front.Type{Kind: front.Complex, Elem: all[front.RealCategory][bytes], Fortran: params}
		}
	}
	return all
}()

// scalar returns an intrinsic type. A kind that no compiler has counts as not known.
func scalar(category front.Category, bytes int64) *front.Type {
	if bytes < 0 || bytes > 16 || scalars[category][bytes] == nil {
		bytes = 0
	}
	return scalars[category][bytes]
}

var (
	integerType   = scalar(front.IntegerCategory, 4)
	realType      = scalar(front.RealCategory, 4)
	logicalType   = scalar(front.LogicalCategory, 4)
	characterType = scalar(front.CharacterCategory, 1)
	anyType       = &front.Type{Kind: front.Void, Fortran: &front.FortranType{Polymorphic: true}}
	procedureType = functionType(unknown)
)

var defaultImplicit = func() (types [26]*front.Type) {
	for i := range types {
		if types[i] = realType; 'i' <= 'a'+i && 'a'+i <= 'n' {
			types[i] = integerType
		}
	}
	return types
}()

func functionType(result *front.Type) *front.Type {
	return &front.Type{Kind: front.Function, Elem: result, Fortran: &front.FortranType{}}
}

func bytesOf(t *front.Type) int64 {
	if t = t.Element(); t.Fortran == nil {
		return 0
	}
	return int64(t.Fortran.Bytes)
}

type valueType struct {
	elem *front.Type
	rank int
}

// ranked returns the type of a value whose elements are those of t.
func (p *parser) ranked(t *front.Type, rank int) *front.Type {
	key := valueType{t.Element(), min(rank, 31)}
	if rank <= 0 {
		return key.elem
	}
	if p.arrays[key] == nil {
		p.arrays[key] = arrayOf(key.elem, &front.FortranType{Form: front.ValueShape, Dims: make([]front.Dim, key.rank)})
	}
	return p.arrays[key]
}

func arrayOf(elem *front.Type, shape *front.FortranType) *front.Type {
	return &front.Type{Kind: front.Array, Elem: elem, Len: front.UnknownLength, Fortran: shape}
}

type typeContext uint8

const (
	inDeclaration typeContext = iota
	beforeLetters             // of an implicit statement, whose last parentheses are not the type's
	inExpression              // where a derived type goes by its bare name
)

// typeSpec reads a type, from its first word.
func (p *parser) typeSpec(context typeContext) *front.Type {
	p.enter()
	defer p.leave()
	key, pos := p.name()
	if key == "double" {
		second, _ := p.name()
		key += second
	}
	switch key {
	case "integer":
		return p.kindSelector(front.IntegerCategory, context)
	case "real":
		return p.kindSelector(front.RealCategory, context)
	case "complex":
		return p.kindSelector(front.ComplexCategory, context)
	case "logical":
		return p.kindSelector(front.LogicalCategory, context)
	case "doubleprecision":
		return scalar(front.RealCategory, 8)
	case "doublecomplex":
		return scalar(front.ComplexCategory, 8)
	case "byte":
		return scalar(front.IntegerCategory, 1)
	case "character":
		return p.characterSelector(context)
	case "typeof", "classof", "unsigned":
		p.skipParentheses()
		return unknown
	case "type", "class":
		if p.accept(scan.LParen) {
			return p.parenthesisedType(key == "class")
		}
	}
	if context != inExpression {
		p.fail(pos, "expected a type, found '%s'", key)
		return unknown
	}
	return p.derivedTypeSpec(key, pos)
}

func (p *parser) parenthesisedType(polymorphic bool) *front.Type {
	t := anyType
	if !p.accept(scan.Star) {
		t = p.typeSpec(inExpression)
	}
	p.expect(scan.RParen)
	if polymorphic && t.Kind == front.Record {
		return &front.Type{Kind: front.Record, Class: t.Class, Fortran: &front.FortranType{Polymorphic: true, OpenLength: t.Fortran.OpenLength}}
	}
	return t
}

func (p *parser) atSelector(context typeContext) bool {
	return p.is(scan.LParen) && (context != beforeLetters || p.tokens[scan.SkipParentheses(p.tokens, p.at)].Kind == scan.LParen)
}

// kindSelector = [ "*" size | "(" [ "kind" "=" ] expression ")" ]
func (p *parser) kindSelector(category front.Category, context typeContext) *front.Type {
	switch {
	case p.accept(scan.Star):
		size := p.constant(p.length())
		if category == front.ComplexCategory {
			size /= 2
		}
		return scalar(category, size)
	case p.atSelector(context):
		if p.at++; p.word() == "kind" && p.peek(1).Kind == scan.Assign {
			p.at += 2
		}
		kind := p.expr()
		p.expect(scan.RParen)
		return scalar(category, p.constant(kind))
	}
	return scalar(category, 4)
}

// constant returns the value of e, which may be nil, or 0 if it is not known.
func (p *parser) constant(e front.Expr) int64 {
	if value := evaluate(e); value.Known && !value.IsFloat {
		return value.Int
	}
	return 0
}

// length reads what follows the star in character*8. It returns nil for (*) and (:).
func (p *parser) length() front.Expr {
	if p.is(scan.Name) { // a macro that nothing defines
		return p.ident()
	} else if !p.accept(scan.LParen) {
		return p.primary()
	}
	defer p.expect(scan.RParen)
	return p.typeParameter()
}

// typeParameter reads an expression, or returns nil for * and :.
func (p *parser) typeParameter() front.Expr {
	if p.accept(scan.Star) || p.accept(scan.Colon) {
		return nil
	}
	return p.expr()
}

func characterOf(bytes int64, length front.Expr) *front.Type {
	return &front.Type{Kind: front.Char, Fortran: &front.FortranType{Bytes: int(bytes), Length: length, OpenLength: length == nil}}
}

func (p *parser) characterSelector(context typeContext) *front.Type {
	one := &front.Literal{Typed: front.Typed{Span: p.from(p.prev()), T: integerType}, Text: "1", Value: integer(1)}
	bytes, length := int64(1), front.Expr(one)
	if p.accept(scan.Star) {
		length = p.length()
		if context == inDeclaration && !p.ahead(scan.DoubleColon) {
			p.accept(scan.Comma)
		}
	} else if p.atSelector(context) {
		p.at++
		for i, more := 0, true; more; i, more = i+1, p.accept(scan.Comma) {
			isKind := i > 0
			if p.peek(1).Kind == scan.Assign {
				isKind = p.word() == "kind"
				p.at += 2
			}
			if value := p.typeParameter(); isKind {
				bytes = p.constant(value)
			} else {
				length = value
			}
		}
		p.expect(scan.RParen)
	}
	return characterOf(bytes, length)
}

// derivedTypeSpec reads what may follow the name of a derived type.
func (p *parser) derivedTypeSpec(name string, pos front.Pos) *front.Type {
	if name == "" {
		return unknown
	}
	t := typeOf(p.derivedType(name, pos)).plain
	if !p.accept(scan.LParen) {
		return t
	}
	open := false
	for more := true; more; more = p.accept(scan.Comma) {
		if p.peek(1).Kind == scan.Assign {
			p.at += 2
		}
		open = p.typeParameter() == nil || open
	}
	p.expect(scan.RParen)
	return &front.Type{Kind: front.Record, Class: t.Class, Fortran: &front.FortranType{OpenLength: open}}
}

// arraySpec reads the bounds of a declaration, from the opening parenthesis.
func (p *parser) arraySpec() *front.FortranType {
	shape := &front.FortranType{}
	p.expect(scan.LParen)
	if p.accept(scan.DotDot) {
		shape.Form = front.AssumedRank
		p.expect(scan.RParen)
		return shape
	}
	for more := true; more; more = p.accept(scan.Comma) {
		var dim front.Dim
		if !p.is(scan.Colon) && !p.is(scan.Star) {
			dim.Upper = p.expr()
		}
		if p.accept(scan.Colon) {
			if dim.Lower, dim.Upper = dim.Upper, nil; p.is(scan.Comma) || p.is(scan.RParen) {
				shape.Form = front.AssumedShape
			} else if !p.is(scan.Star) {
				dim.Upper = p.expr()
			}
		}
		if p.accept(scan.Star) {
			shape.Form = front.AssumedSize
		}
		shape.Dims = append(shape.Dims, dim)
	}
	p.expect(scan.RParen)
	return shape
}
