package symex

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// layout places fields in their objects.
type layout struct {
	unit   *front.Unit
	fields map[*front.Var]placement
}

type placement struct{ offset, identity int64 }

func (l *layout) of(field *front.Var) placement {
	p, known := l.fields[field]
	if !known {
		p = placement{l.offsetOf(field), int64(len(l.fields))}
		l.fields[field] = p
	}
	return p
}

// offset returns the offset of a field, or -1.
func (l *layout) offset(field *front.Var) int64 { return l.of(field).offset }

// identity tells fields apart, also those that are written nowhere.
func (l *layout) identity(field *front.Var) int64 { return l.of(field).identity }

// offsetOf assumes natural alignment. It need only keep fields apart, so alignment attributes do not matter.
func (l *layout) offsetOf(field *front.Var) int64 {
	class := field.Class()
	switch {
	case field == ir.Inline, class != nil && class.Union:
		return 0
	case class == nil || class.Partial && class.Attr("hpcvet::sized") == nil || field.BitField:
		return -1
	case class.Name == "" && class.Class() != nil:
		return -1 // an anonymous member, whose own offset is not in the tree
	}
	for _, base := range class.Bases {
		if base.Type.Class == nil || len(base.Type.Class.Fields)+len(base.Type.Class.Bases) > 0 {
			return -1
		}
	}
	var offset int64
	for _, f := range class.Fields {
		size, ok := l.unit.SizeOf(f.Type)
		if f == field && offset == 0 {
			return 0
		} else if !ok {
			return -1
		}
		align := l.alignOf(f.Type)
		if offset = (offset + align - 1) / align * align; f == field {
			return offset
		}
		offset += size
	}
	return -1
}

func (l *layout) alignOf(t *front.Type) int64 {
	t = t.Element()
	align := int64(1)
	if t.Kind != front.Record {
		size, _ := l.unit.SizeOf(t)
		return max(align, size)
	}
	for _, f := range t.Class.Fields {
		align = max(align, l.alignOf(f.Type))
	}
	return align
}
