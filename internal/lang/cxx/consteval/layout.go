package consteval

import (
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// layout has no alignment if it is not known.
type layout struct {
	size, align int64
	used        int64 // the size without the padding at the end
}

func (ev *Evaluator) scalarSize(kind front.Kind) int64 {
	switch {
	case kind == front.Long || kind == front.ULong:
		return int64(ev.Platform.LongBits() / 8)
	case kind == front.WChar && ev.Platform != front.Linux:
		return 2
	case kind == front.LongDouble && ev.Platform == front.Windows:
		return 8
	}
	switch kind {
	case front.Bool, front.Char, front.SChar, front.UChar, front.Char8:
		return 1
	case front.Short, front.UShort, front.Char16, front.Half:
		return 2
	case front.Int, front.UInt, front.WChar, front.Char32, front.Float:
		return 4
	case front.LongLong, front.ULongLong, front.Double, front.Pointer, front.NullPtr,
		front.LValueRef, front.RValueRef:
		return 8
	case front.Int128, front.UInt128, front.LongDouble:
		return 16
	}
	return 0
}

// Layout returns the size and alignment of t in bytes. It does not
// know those of a class with bit-fields or virtual bases, nor of one that a
// model header only sketches.
func (ev *Evaluator) Layout(t *front.Type) (size, align int64, ok bool) {
	l := ev.layout(t.NonReference())
	return l.size, l.align, l.align > 0
}

func (ev *Evaluator) layout(t *front.Type) layout {
	if ev.depth > maxDepth || reshaped(t.Alias) {
		return layout{}
	}
	ev.depth++
	defer func() { ev.depth-- }()
	size := ev.scalarSize(arithmeticKind(t))
	switch t.Kind {
	case front.Array, front.Complex:
		count := t.Len
		if t.Kind == front.Complex {
			count = 2
		}
		elem := ev.layout(t.Elem)
		if count < 0 || elem.size > 0 && count > math.MaxInt64/1024/elem.size {
			return layout{}
		}
		return layout{count * elem.size, elem.align, count * elem.size}
	case front.MemberPointer:
		if t.Elem.Kind == front.Function {
			return layout{16, 8, 16}
		}
		size = 8
	case front.Enumeration:
		if t.Enum.Attr("packed") != nil {
			return layout{}
		}
	case front.Record:
		l, ok := ev.layouts[t.Class]
		if !ok && ev.Env.Complete(t) == front.Yes {
			if ev.layouts == nil {
				ev.layouts = map[*front.Class]layout{}
			}
			ev.layouts[t.Class] = layout{} // the answer for a class that holds itself
			l = ev.classLayout(t.Class)
			ev.layouts[t.Class] = l
		}
		return l
	}
	return layout{size, size, size}
}

// reshaped reports whether a typedef has an attribute that changes its layout.
func reshaped(alias *front.Typedef) bool {
	for depth := 0; alias != nil && depth < 16; depth++ {
		if slices.ContainsFunc(alias.Attrs, changesLayout) {
			return true
		}
		if alias.Type == nil {
			break
		}
		alias = alias.Type.Alias
	}
	return false
}

func changesLayout(attr *front.Attr) bool {
	switch attr.Name {
	case "vector_size", "ext_vector_type", "mode", "no_unique_address", "packed":
		return true
	}
	return isAlignment(attr)
}

func isAlignment(attr *front.Attr) bool {
	return attr.Name == "aligned" || attr.Name == "align" || attr.Name == "builtin_align" || strings.EqualFold(attr.Name, "alignas")
}

// aligned raises an alignment to what attributes ask for. It is 0 if that is not known.
func (ev *Evaluator) aligned(align int64, attrs []*front.Attr) int64 {
	for _, attr := range attrs {
		switch {
		case !changesLayout(attr) || attr.Name == "packed":
		case !isAlignment(attr) || len(attr.Args) != 1:
			return 0
		default:
			v := ev.Eval(attr.Args[0])
			if !v.Known || v.Int > 1<<30 {
				return 0
			}
			align = max(align, v.Int)
		}
	}
	return align
}

func isEmpty(c *front.Class) bool {
	return c.Defined && !c.Partial && !c.Model && !c.Polymorphic && c.Lambda == nil && len(c.Fields) == 0 &&
		!slices.ContainsFunc(c.Bases, func(b front.Base) bool { return b.Virtual || b.Type.Kind != front.Record || !isEmpty(b.Type.Class) })
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

func (ev *Evaluator) classLayout(c *front.Class) layout {
	pack, known := ev.packAt(c.Pos)
	if c.Model {
		pack, known = unpacked, true
	}
	lacksFields := c.Partial && c.Attr("hpcvet::sized") == nil || c.Model && (c.Parent != nil || len(c.Fields) == 0)
	if !known || lacksFields || c.Templated || c.Lambda != nil {
		return layout{}
	}
	l := layout{align: 1}
	place := func(size, align int64) {
		if l.align = max(l.align, align); c.Union {
			l.used = max(l.used, size)
		} else {
			l.used = roundUp(l.used, align) + size
		}
	}
	if c.Polymorphic && (len(c.Bases) == 0 || c.Bases[0].Type.Kind != front.Record || !c.Bases[0].Type.Class.Polymorphic) {
		if len(c.Bases) > 0 { // the compiler may reorder them
			return layout{}
		}
		place(8, min(8, pack))
	}
	for i, base := range c.Bases {
		b := ev.layout(base.Type)
		switch more := i+1 < len(c.Bases) || len(c.Fields) > 0; {
		case b.align == 0 || base.Virtual || base.Type.Kind != front.Record:
			return layout{}
		case isEmpty(base.Type.Class):
			if len(c.Bases) > 1 || more && c.Fields[0].Type.Element().Kind == front.Record { // two of one type may not overlap
				return layout{}
			}
			place(0, b.align)
		case more && b.used != b.size: // whether the padding is reused depends on much
			return layout{}
		default:
			place(b.size, min(b.align, pack))
		}
	}
	for i, field := range c.Fields {
		f := ev.layout(field.Type)
		if t := field.Type; t.Kind == front.Array && t.Len == front.NoLength && i+1 == len(c.Fields) {
			f = layout{align: ev.layout(t.Elem).align}
		}
		if f.align == 0 || field.BitField {
			return layout{}
		}
		if c.Attr("packed") != nil || field.Attr("packed") != nil {
			f.align = 1
		}
		if f.align = ev.aligned(f.align, field.Attrs); f.align == 0 {
			return layout{}
		}
		place(f.size, min(f.align, pack))
	}
	if l.align = ev.aligned(l.align, c.Attrs); l.align == 0 || l.used < 0 {
		return layout{}
	}
	if l.size = roundUp(l.used, l.align); l.size == 0 && len(c.Fields) == 0 && ev.Language == front.CXX {
		l.size = l.align
	}
	return l
}

// packing is the effect of #pragma pack from a token on; 0 is not known.
type packing struct {
	from  int
	limit int64
}

const unpacked = math.MaxInt64

func (ev *Evaluator) packAt(pos front.Pos) (limit int64, known bool) {
	if ev.packs == nil {
		ev.packs = packings(ev.Pragmas)
	}
	i := sort.Search(len(ev.packs), func(i int) bool { return ev.packs[i].from > pos.Token() })
	limit = ev.packs[i-1].limit
	return limit, limit != 0
}

func packings(pragmas []front.Pragma) []packing {
	all := []packing{{0, unpacked}}
	var saved []int64
	for _, pragma := range pragmas {
		if !strings.HasPrefix(pragma.Text, "pack") {
			continue
		}
		words := strings.FieldsFunc(pragma.Text, func(c rune) bool { return strings.ContainsRune(" (,)", c) })
		limit := all[len(all)-1].limit
		if len(words) == 1 {
			limit = unpacked
		}
		for _, word := range words[1:] {
			switch {
			case word == "push":
				saved = append(saved, limit)
			case word == "pop" && len(saved) > 0:
				limit, saved = saved[len(saved)-1], saved[:len(saved)-1]
			default:
				limit, _ = strconv.ParseInt(word, 10, 16)
				limit = max(limit, 0)
			}
		}
		all = append(all, packing{pragma.Next.Token(), limit})
	}
	return all
}
