package listitem

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// CheckSections reports what is wrong with the array sections, or subarrays, in
// one item of a clause. It returns false if it reported anything but a bound.
func CheckSections(u *unit.Reading, d *front.Directive, c *front.Clause, item front.Expr) bool {
	s := sections{u: u, clause: c, acc: d.Model == front.OpenACC, noun: "array section"}
	if s.acc {
		s.noun = "subarray"
	}
	ok := true
	for at := front.Unparen(item); ; at = front.Unparen(at) {
		switch e := at.(type) {
		case *front.Section:
			ok = s.none(e.Lower, e.Length, e.Stride) && s.check(e) && ok
			at = e.X
		case *front.Index:
			ok = s.none(e.Index) && ok
			s.element(e)
			at = e.X
		default:
			return s.none(at) && ok
		}
	}
}

type sections struct {
	u      *unit.Reading
	clause *front.Clause
	acc    bool
	noun   string
}

// none reports a section inside any of the expressions.
func (s sections) none(operands ...front.Expr) bool {
	ok := true
	for _, operand := range operands {
		front.Inspect(operand, func(n front.Node) bool {
			if inner, is := n.(*front.Section); is && ok {
				s.u.Errorf(inner.Pos(), "the %s '%s' is used inside a larger expression; only subscripts and further sections may follow it", s.noun, s.u.Spelled(inner))
				ok = false
			}
			return ok
		})
	}
	return ok
}

func (s sections) check(e *front.Section) bool {
	u, base := s.u, e.X.Type()
	switch {
	case IsVector(base), base.Known() && base.Kind != front.Array && base.Kind != front.Pointer:
		level := unit.Error
		// Programs for NVIDIA's compiler take subarrays of the library's containers.
		if s.acc && base.Kind == front.Record && base.Class.Model && !IsVector(base) && !dialect.IsKnown(&u.Options) {
			level = unit.Warning
		}
		u.Reportf(level, e.Pos(), "the %s needs an array or a pointer, but '%s' has type '%s'", s.noun, u.Spelled(e.X), base)
		return false
	case !base.Known():
		return true
	case base.Elem.Kind == front.Function || IsIncomplete(u.Unit, base.Elem):
		u.Errorf(e.Pos(), "the %s of '%s' has elements of type '%s', whose size is not known", s.noun, u.Spelled(e.X), base.Elem)
		return false
	}
	for _, bound := range []front.Expr{e.Lower, e.Length, e.Stride} {
		if bound != nil && !MayBeInteger(u.Unit, bound.Type()) {
			u.Errorf(bound.Pos(), "the bound '%s' of the %s has type '%s', not an integer type", u.Spelled(bound), s.noun, bound.Type())
			return false
		}
	}
	return s.stride(e) && s.length(e) && s.extent(e)
}

// MayBeInteger reports whether t is, converts to or may be an integer type.
func MayBeInteger(u *front.Unit, t *front.Type) bool {
	if t.Kind != front.Record {
		return !t.Known() || t.IsInteger()
	}
	var results []front.Kind
	for _, conversion := range u.Conversions(t) {
		result := conversion.Type.Elem.NonReference()
		if !result.Known() {
			return true
		}
		if result.IsInteger() && !conversion.Explicit && !slices.Contains(results, result.Kind) {
			results = append(results, result.Kind)
		}
	}
	return len(results) == 1 || t.Class.Partial
}

func (s sections) stride(e *front.Section) bool {
	if e.Stride == nil {
		return true
	}
	if motion := s.clause.Name == "to" || s.clause.Name == "from"; !motion {
		s.u.Errorf(e.Stride.Pos(), "the %s has a stride, which the %s clause does not allow", s.noun, s.clause.Name)
		return false
	}
	if stride, known := items.Signed(s.u.Unit, e.Stride); known && stride <= 0 {
		s.u.Errorf(e.Stride.Pos(), "the stride of the %s is %d, but must be positive", s.noun, stride)
		return false
	}
	return true
}

func (s sections) length(e *front.Section) bool {
	u, base := s.u, e.X.Type()
	if e.Length != nil {
		length, known := items.Signed(u.Unit, e.Length)
		if known && length < 0 {
			u.Errorf(e.Length.Pos(), "the length of the %s is %d, but must not be negative", s.noun, length)
		}
		return !known || length >= 0
	}
	who := dialect.All
	switch written := writtenType(e.X); {
	case base.Kind == front.Array && base.Len == front.VariableLength:
		who = dialect.If(s.acc, dialect.Clang)
	case base.Kind == front.Array && base.Len != front.NoLength:
		return true
	case !s.acc && s.clause.Name == "map" && dialect.OpenMPVersion(&u.Options) >= 60:
		who = dialect.GCC // an assumed-size array
	case !s.acc && dialect.OpenMPVersion(&u.Options) >= 60 && slices.Contains([]string{"affinity", "depend", "use_device_addr"}, s.clause.Name):
		who = dialect.Spec | dialect.GCC
	case written.Kind == front.Array && written.Len != front.NoLength:
		who = dialect.Spec | dialect.GCC // Clang uses the bound that the parameter was written with
	}
	dialect.Reportf(u, who, e.Pos(), "the %s needs a length, because the size of '%s' is not known from its type '%s'", s.noun, u.Spelled(e.X), base)
	return dialect.Level(&u.Options, who) == unit.Silent
}

// extent holds a section to the array that it is taken from.
func (s sections) extent(e *front.Section) bool {
	u, base := s.u, e.X.Type()
	lower, hasLower := items.Signed(u.Unit, e.Lower)
	length, hasLength := items.Signed(u.Unit, e.Length)
	if hasLower && lower < 0 {
		who := dialect.If(s.acc, dialect.Clang)
		if base.Kind == front.Array {
			who = dialect.All
		}
		dialect.Reportf(u, who, e.Lower.Pos(), "the %s starts at %d, before the first element of '%s'", s.noun, lower, u.Spelled(e.X))
		return true
	}
	who := dialect.Spec | dialect.GCC | dialect.If(s.acc, dialect.Clang)
	if base.Kind != front.Array {
		base, who = writtenType(e.X), who&dialect.Clang
	}
	if !hasLower {
		lower = 0
	}
	switch {
	case base.Kind != front.Array || base.Len <= 0 || e.Stride != nil:
	case hasLength && length > 0 && length > base.Len-lower:
		dialect.Reportf(u, who, e.Pos(), "the %s '%s' reaches past the %d elements of '%s'", s.noun, u.Spelled(e), base.Len, u.Spelled(e.X))
	case lower >= base.Len:
		if lower == base.Len {
			who &= dialect.Clang // an empty section at the end
		}
		dialect.Reportf(u, who, e.Pos(), "the %s '%s' starts after the %d elements of '%s'", s.noun, u.Spelled(e), base.Len, u.Spelled(e.X))
	}
	return true
}

func (s sections) element(e *front.Index) {
	base := e.X.Type()
	_, afterSection := front.Unparen(e.X).(*front.Section)
	if afterSection && s.acc && base.Kind == front.Pointer {
		dialect.Reportf(s.u, dialect.Clang|dialect.GCC, e.Index.Pos(), "after a subarray of pointers, this dimension needs a length too: write '%s:1'", s.u.Spelled(e.Index))
	}
	if index, known := items.Signed(s.u.Unit, e.Index); known && base.Kind == front.Array && base.Len > 0 && (index < 0 || index >= base.Len) {
		dialect.Reportf(s.u, dialect.If(s.clause.Name != "depend", dialect.Spec)|dialect.GCC|dialect.If(afterSection && s.acc, dialect.Clang), e.Index.Pos(),
			"element %d is not among the %d elements of '%s'", index, base.Len, s.u.Text(e.X))
	}
}

// writtenType returns the array type that a parameter was declared with, and
// the type of any other expression.
func writtenType(e front.Expr) *front.Type {
	if v := front.VarOf(e); v != nil && v.WrittenType != nil {
		return v.WrittenType
	}
	return e.Type()
}

// Gap says how sure it is that an item is not one piece of memory.
type Gap uint8

const (
	NoGap       Gap = iota
	PointerRows     // its rows are reached through pointers, and there may be several
	CertainGap
)

// Contiguity finds a dimension of an item that selects several rows although
// the dimensions after it do not select whole rows.
func Contiguity(u *front.Unit, item front.Expr) (Gap, front.Expr) {
	var partial, indirect bool
	var suspect front.Expr
	for at := front.Unparen(item); ; at = front.Unparen(at) {
		switch e := at.(type) {
		case *front.Index:
			base := e.X.Type()
			partial = partial || base.Kind == front.Array && base.Len > 1
			indirect = indirect || base.Kind == front.Pointer
			at = e.X
		case *front.Section:
			base := e.X.Type()
			size := int64(-1)
			if base.Kind == front.Array {
				size = base.Len
			}
			lower, hasLower := items.Signed(u, e.Lower)
			length, hasLength := items.Signed(u, e.Length)
			if e.Length == nil && size > 0 && (e.Lower == nil || hasLower) {
				length, hasLength = size-lower, true
			}
			if partial && hasLength && length > 1 {
				return CertainGap, e
			}
			if indirect && (!hasLength || length > 1) {
				suspect = e
			}
			indirect = indirect || base.Kind == front.Pointer
			partial = partial || base.Kind == front.Pointer || hasLower && lower != 0 || hasLength && size > 0 && length < size
			at = e.X
		default:
			if suspect != nil {
				return PointerRows, suspect
			}
			return NoGap, nil
		}
	}
}
