package residence

import (
	"iter"
	"slices"
)

// table holds what is known of each place that something has been done to. Its copies
// share the pages that neither has changed, so a branch costs what it changes.
type table struct {
	pages []*page
	// owner marks the pages that no other table has. It is nil while the list itself is shared.
	owner *byte
}

const pageSize = 8

type page struct {
	owner   *byte
	places  [pageSize]*place // nil where nothing is known
	objects [pageSize]object
}

func (t *table) page(i int) *page {
	if i < len(t.pages) {
		return t.pages[i]
	}
	return nil
}

func (t *table) get(p *place) (o object, tracked bool) {
	if i := p.number - 1; i >= 0 {
		if in := t.page(i / pageSize); in != nil && in.places[i%pageSize] != nil {
			return in.objects[i%pageSize], true
		}
	}
	return o, false
}

// put notes what is known of a place that has a number.
func (t *table) put(p *place, o object) {
	if t.owner == nil {
		t.pages, t.owner = slices.Clone(t.pages), new(byte)
	}
	i := p.number - 1
	for len(t.pages) <= i/pageSize {
		t.pages = append(t.pages, nil)
	}
	in := t.pages[i/pageSize]
	if in == nil {
		in = &page{owner: t.owner}
	} else if in.owner != t.owner {
		in = new(*in)
		in.owner = t.owner
	}
	t.pages[i/pageSize], in.places[i%pageSize], in.objects[i%pageSize] = in, p, o
}

func (t *table) all() iter.Seq[*object] {
	return func(yield func(*object) bool) {
		for _, in := range t.pages {
			for i := 0; in != nil && i < pageSize; i++ {
				if in.places[i] != nil && !yield(&in.objects[i]) {
					return
				}
			}
		}
	}
}

// differing yields the places of the pages that two tables do not share.
func differing(a, b *table) iter.Seq[*place] {
	return func(yield func(*place) bool) {
		for i := range max(len(a.pages), len(b.pages)) {
			x, y := a.page(i), b.page(i)
			for j := 0; x != y && j < pageSize; j++ {
				var p *place
				if x != nil {
					p = x.places[j]
				}
				if p == nil && y != nil {
					p = y.places[j]
				}
				if p != nil && !yield(p) {
					return
				}
			}
		}
	}
}
