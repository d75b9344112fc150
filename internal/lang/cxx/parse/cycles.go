package parse

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// breakCycles makes unknown each field or base through which a class would hold
// itself, so that every walk over the parts of a class ends. The class that closes
// a cycle was held before it was defined, and only such classes are searched.
func breakCycles(class *front.Class) {
	for _, part := range heldClasses(class) {
		if !part.Defined {
			classOf(part).heldEarly = true
		}
	}
	if !classOf(class).heldEarly {
		return
	}
	leadsBack := map[*front.Class]bool{class: true}
	var search func(*front.Class) bool
	search = func(part *front.Class) bool {
		if _, seen := leadsBack[part]; !seen {
			leadsBack[part] = false
			leadsBack[part] = slices.ContainsFunc(heldClasses(part), search)
		}
		return leadsBack[part]
	}
	cut := func(t **front.Type) {
		if held := (*t).Element(); held.Kind == front.Record && search(held.Class) {
			*t, class.Partial = unknownType, true
		}
	}
	for i := range class.Bases {
		cut(&class.Bases[i].Type)
	}
	for _, field := range class.Fields {
		cut(&field.Type)
	}
}

// heldClasses lists the classes of the bases and fields.
func heldClasses(class *front.Class) (held []*front.Class) {
	add := func(t *front.Type) {
		if t = t.Element(); t.Kind == front.Record {
			held = append(held, t.Class)
		}
	}
	for _, base := range class.Bases {
		add(base.Type)
	}
	for _, field := range class.Fields {
		add(field.Type)
	}
	return held
}
