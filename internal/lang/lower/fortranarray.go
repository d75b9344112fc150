package lower

import (
	"slices"
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// A Fortran array is indexed as C's arrays of arrays are, from its last subscript
// to its first and from 0. A section of whole rows, such as a(:, :, k), is one
// access to all of them. Any other is gone through element by element, in loops.

// holder returns the address of a variable or component itself, even if that only points to its data.
func (l *lowerer) holder(e front.Expr) (*ir.Instr, *front.Var) {
	v, _ := objectOf(e).(*front.Var)
	switch e := e.(type) {
	case *front.Ident:
		if v != nil && v.Fortran != nil && v.Fortran.CrayPointer == nil {
			return l.variable(v), v
		}
	case *front.Member:
		object, _ := l.designator(e.X)
		if v != nil {
			return l.fieldAddr(object, v), v
		}
		// A component of a type that is not known may be a pointer, and so may be anywhere.
	}
	return l.unknown(anyPointer), nil
}

func isIndirect(e front.Expr) bool {
	v, _ := objectOf(e).(*front.Var)
	return ir.IsIndirect(v)
}

// quietData returns the address of the data of a variable, given its own.
func (l *lowerer) quietData(addr *ir.Instr, v *front.Var) *ir.Instr {
	if ir.IsIndirect(v) {
		return l.get(addr, anyPointer)
	}
	return addr
}

// designator returns the address of what e names, and the type of one access to it.
// Within across, that is the element at hand.
func (l *lowerer) designator(e front.Expr) (*ir.Instr, *front.Type) {
	switch e := e.(type) {
	case *front.Ident, *front.Member:
		addr, v := l.holder(e)
		if ir.IsIndirect(v) {
			addr = l.access(ir.Instr{Op: ir.Load, X: addr, Type: anyPointer, Node: e})
		}
		if v == nil {
			return addr, e.Type()
		}
		return addr, l.shapeOf(v)
	case *front.ArrayRef:
		return l.subscripted(e)
	case *front.Substring:
		addr, t := l.designator(e.X)
		if e.Range.Upper != nil {
			l.value(e.Range.Upper)
		}
		if e.Range.Lower != nil && t.Kind != front.Array {
			addr = l.element(l.fieldAddr(addr, ir.Inline), l.offset(l.value(e.Range.Lower), l.integer(1)), intType)
		}
		return addr, t
	case *front.Inquiry:
		if part := map[string]front.Op{"re": "__real__", "im": "__imag__"}[e.Name]; part != "" {
			addr, _ := l.designator(e.X)
			return l.fieldAddr(addr, complexParts[part]), e.Type().Element()
		}
	case *front.Applied:
		for _, arg := range e.Args {
			l.whole(arg)
		}
		return l.unknown(anyPointer), e.Type()
	case *front.Coindexed:
		return l.unknown(anyPointer), e.Type()
	case *front.Call:
		if e.LValue() {
			return l.fortranCall(e), e.Type()
		}
	}
	t := e.Type().Element()
	return l.temporary(l.value(e), t), t
}

func isRange(subscript front.Expr) bool {
	_, is := subscript.(*front.Triplet)
	return is || subscript.Type().Kind == front.Array
}

// wholeRows counts the leading subscripts that are a bare colon, if no other is a range.
func wholeRows(e *front.ArrayRef) (n int, only bool) {
	for _, subscript := range e.Subscripts {
		if span, ok := subscript.(*front.Triplet); !ok || span.Lower != nil || span.Upper != nil || span.Stride != nil {
			break
		}
		n++
	}
	return n, !slices.ContainsFunc(e.Subscripts[n:], isRange)
}

// partialSection returns the part of a designator that must be gone through element by element, or nil.
func partialSection(e front.Expr) *front.ArrayRef {
	var outer front.Expr
	for {
		switch part := e.(type) {
		case *front.ArrayRef:
			if _, only := wholeRows(part); slices.ContainsFunc(part.Subscripts, isRange) && (!only || outer != nil) {
				return part
			}
			outer, e = e, part.X
		case *front.Member:
			outer, e = e, part.X
		case *front.Substring:
			outer, e = e, part.X
		case *front.Inquiry:
			outer, e = e, part.X
		default:
			return nil
		}
	}
}

// sectionIn returns a partial section among the operands that an expression takes element by element, or nil.
func sectionIn(e front.Expr) *front.ArrayRef {
	if e == nil || e.Type().Kind != front.Array {
		return nil
	}
	var operands []front.Expr
	switch e := e.(type) {
	case *front.Paren:
		operands = []front.Expr{e.X}
	case *front.KeywordArg:
		operands = []front.Expr{e.X}
	case *front.Unary:
		operands = []front.Expr{e.X}
	case *front.Binary:
		operands = []front.Expr{e.X, e.Y}
	case *front.Call:
		if e.Func.Has(front.Elemental) && e.Func.Model {
			operands = e.Args
		}
	default:
		return partialSection(e)
	}
	for _, operand := range operands {
		if section := sectionIn(operand); section != nil {
			return section
		}
	}
	return nil
}

// across lowers body for each element of arrays that have one shape, or once if they can be taken whole.
func (l *lowerer) across(e front.Expr, body func(), others ...front.Expr) {
	outer, section := l.fortran.at, sectionIn(e)
	defer func() { l.fortran.at = outer }()
	for _, other := range others {
		if section == nil {
			section = sectionIn(other)
		}
	}
	if l.fortran.at = nil; section == nil {
		body()
		return
	}
	var counts []*ir.Instr
	for i, subscript := range section.Subscripts {
		if isRange(subscript) {
			counts = append(counts, l.extentOf(section, i))
		}
	}
	at, s := make([]*ir.Instr, len(counts)), &front.ExprStmt{Span: front.Span{First: e.Pos(), Last: e.End()}, X: e}
	var from func(dim int)
	from = func(dim int) {
		if dim < 0 {
			l.fortran.at = at
			body()
			return
		}
		l.countedLoop(s, counts[dim], section, func(k *ir.Instr) { at[dim] = k; from(dim - 1) })
	}
	from(len(counts) - 1)
}

// whole lowers an expression with all its elements, and returns a value that stands for them.
func (l *lowerer) whole(e front.Expr) (value *ir.Instr) {
	if sectionIn(e) == nil {
		l.across(e, func() { value = l.value(e) })
		return value
	}
	l.across(e, func() { l.value(e) })
	return l.unknown(e.Type().Element())
}

// extentOf returns the number of elements that a range selects.
func (l *lowerer) extentOf(section *front.ArrayRef, i int) *ir.Instr {
	span, ok := section.Subscripts[i].(*front.Triplet)
	if !ok {
		return l.named("the size of "+l.unit.Text(section.Subscripts[i]), ir.Outside)
	}
	dim := dimOf(section.X.Type(), i)
	first, last := l.lowerBound(section.X.Type(), i), l.bound(dim.Upper)
	if span.Lower != nil {
		first = l.quietly(span.Lower)
	}
	if span.Upper != nil {
		last = l.quietly(span.Upper)
	}
	if first == nil || last == nil {
		return l.named("the size of "+l.unit.Text(section), ir.Outside)
	}
	distance := l.offset(last, first)
	if span.Stride != nil {
		distance = l.binary(ir.Div, wideType, distance, l.quietly(span.Stride))
	}
	return l.binary(ir.Add, wideType, distance, l.integer(1))
}

func dimOf(t *front.Type, i int) front.Dim {
	if i < t.Rank() {
		return t.Fortran.Dims[i]
	}
	return front.Dim{}
}

// bound returns the value of a declared bound, or nil if there is none or it is not known here.
func (l *lowerer) bound(e front.Expr) *ir.Instr {
	if e == nil {
		return nil
	} else if n, known := l.unit.Int(e); known {
		return l.integer(n)
	}
	return l.fortran.bounds[e]
}

// lowerBound returns the first subscript of a dimension, or nil if it is not known.
func (l *lowerer) lowerBound(t *front.Type, i int) *ir.Instr {
	switch dim := dimOf(t, i); {
	case dim.Lower != nil:
		return l.bound(dim.Lower)
	case t.HasForm(front.DeferredShape):
		return nil
	}
	return l.integer(1)
}

func (l *lowerer) offset(subscript, first *ir.Instr) *ir.Instr {
	if subscript.Op == ir.Const && first.Op == ir.Const {
		return l.integer(subscript.N - first.N)
	}
	return l.binary(ir.Sub, wideType, subscript, first)
}

// subscripted is designator for an element or a section. Outside across, a partial section gives its first element.
func (l *lowerer) subscripted(e *front.ArrayRef) (*ir.Instr, *front.Type) {
	at := l.fortran.at
	addr, t := l.designator(e.X)
	rows, only := wholeRows(e)
	if !only {
		rows = 0
	}
	l.fortran.at = nil
	indices, ranges := make([]*ir.Instr, len(e.Subscripts)), 0
	for i, subscript := range e.Subscripts {
		first := l.lowerBound(t, i)
		if first == nil {
			first = l.integer(1)
		}
		switch span, isTriplet := subscript.(*front.Triplet); {
		case i < rows:
		case isTriplet:
			indices[i] = l.inRange(span, first, at, ranges)
		case isRange(subscript):
			indices[i] = l.pure("an element of", intType, l.whole(subscript), l.unknown(intType))
		default:
			indices[i] = l.offset(l.valueAs(subscript, wideType), first)
		}
		if isRange(subscript) {
			ranges++
		}
	}
	l.fortran.at = at
	for i := len(indices) - 1; i >= rows; i-- {
		addr = l.emit(ir.Instr{Op: ir.IndexAddr, X: addr, Y: indices[i], Z: l.strideOf(t, i), Type: l.rowOf(t, i)})
	}
	if rows == len(indices) {
		return addr, t
	}
	return addr, addr.Type
}

// inRange returns the index that a range has come to, which is its section's dimension dim.
func (l *lowerer) inRange(span *front.Triplet, first *ir.Instr, at []*ir.Instr, dim int) *ir.Instr {
	index, step := l.integer(0), l.integer(1)
	if span.Lower != nil {
		index = l.offset(l.value(span.Lower), first)
	}
	if span.Upper != nil {
		l.value(span.Upper)
	}
	if span.Stride != nil {
		step = l.value(span.Stride)
	}
	if dim >= len(at) {
		return index
	}
	return l.binary(ir.Add, wideType, index, l.binary(ir.Mul, wideType, at[dim], step))
}

// rowOf returns the type of what is left of an array once the subscripts from i on are given.
// The length of a row is 0 unless its bounds are constants.
func (l *lowerer) rowOf(t *front.Type, i int) *front.Type {
	row := t.Element()
	for dim := range i {
		row = &front.Type{Kind: front.Array, Elem: row}
		if first, last := l.lowerBound(t, dim), l.bound(dimOf(t, dim).Upper); first != nil && last != nil && first.Op == ir.Const && last.Op == ir.Const {
			row.Len = max(last.N-first.N+1, 0)
		}
	}
	return row
}

// unknownExtent stands for the length of a row on a GPU where it is not declared. Rows that long do not run into each other.
const unknownExtent = 1 << 14

// strideOf returns the distance between neighbours in a dimension. On the host it only serves to tell
// which subscripts may be compared: those of one dimension, if its first subscript is known for both or for neither.
func (l *lowerer) strideOf(t *front.Type, i int) *ir.Instr {
	switch {
	case l.isDeviceCode():
	case l.lowerBound(t, i) == nil:
		return l.named("the stride of a dimension "+strconv.Itoa(i+1)+" that may start anywhere", 0)
	case i > 0:
		return l.named("the stride of dimension "+strconv.Itoa(i+1), 0)
	}
	stride := l.sizeOf(t.Element())
	for dim := range i {
		extent := l.integer(unknownExtent)
		if first, last := l.lowerBound(t, dim), l.bound(dimOf(t, dim).Upper); first != nil && last != nil {
			extent = l.binary(ir.Add, wideType, l.offset(last, first), l.integer(1))
		}
		stride = l.binary(ir.Mul, wideType, stride, extent)
	}
	return stride
}

// location returns the address by which a designator is passed or pointed to. A section
// with gaps gets one of its own, since its elements are not those that follow its first.
func (l *lowerer) location(e front.Expr) *ir.Instr {
	outer := l.fortran.at
	defer func() { l.fortran.at = outer }()
	if l.fortran.at = nil; !e.LValue() {
		if _, unresolved := e.(*front.Applied); !unresolved {
			return l.temporary(l.whole(e), e.Type().Element())
		}
	}
	addr, _ := l.designator(e)
	if hasGaps(e) {
		return l.fieldAddr(addr, ir.Inline)
	}
	return addr
}

func hasGaps(e front.Expr) bool {
	if e.Type().Kind != front.Array {
		return false
	}
	switch e := e.(type) {
	case *front.Ident:
		return false
	case *front.Member:
		return e.X.Type().Kind == front.Array
	case *front.ArrayRef:
		rows, only := wholeRows(e)
		if only {
			return rows == 0 || hasGaps(e.X)
		}
		span, ok := e.Subscripts[rows].(*front.Triplet)
		return !ok || span.Stride != nil || slices.ContainsFunc(e.Subscripts[rows+1:], isRange) || hasGaps(e.X)
	}
	return true
}
