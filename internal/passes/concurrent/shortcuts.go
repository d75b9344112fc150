package concurrent

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/engine/affine"
)

// Most pairs of accesses to a large object need not be looked at.

// shapes sorts the accesses to one object by the fields that lead to them.
type shapes struct {
	keys   []string
	events map[string][]*event
	found  map[string][]*event
}

func byShape(events []*event) *shapes {
	s := &shapes{events: map[string][]*event{}, found: map[string][]*event{}}
	for _, e := range events {
		key := e.place.key(false)
		if s.events[key] == nil {
			s.keys = append(s.keys, key)
		}
		s.events[key] = append(s.events[key], e)
	}
	return s
}

// near returns the accesses whose fields let them overlap e, in the order of the trace.
func (s *shapes) near(e *event) []*event {
	key := e.place.key(false)
	if s.found[key] == nil {
		for _, other := range s.keys {
			isBitField := slices.ContainsFunc(e.place.steps, func(s step) bool { return s.field != nil && s.field.BitField })
			if shorter, longer := min(key, other), max(key, other); isBitField || strings.HasPrefix(longer, shorter) && !strings.Contains(longer[len(shorter):], "/") {
				s.found[key] = append(s.found[key], s.events[other]...)
			}
		}
		slices.SortStableFunc(s.found[key], func(a, b *event) int { return a.at - b.at })
	}
	return s.found[key]
}

// ownParts numbers the accesses that lie in an element which each iteration has
// to itself, as all that is reached through planes[i] does. Two with one number cannot meet.
func (f *finder) ownParts(events []*event) map[*event]int {
	const fewEvents = 32
	if len(events) < fewEvents {
		return nil
	}
	type part struct {
		prefix  string
		loop    *scope
		segment *segment
	}
	parts, numbers := map[*event]int{}, map[part]int{}
	for _, e := range events {
		loop := e.scope.concurrent
		if loop == nil || loop.kind != workScope || len(loop.counters) == 0 || loop.generator.spawns {
			continue
		}
		i := slices.IndexFunc(e.place.steps, func(s step) bool { return s.kind == indexStep && s.index.Mentions(loop.counters[0].Symbol()) })
		if i < 0 || e.place.steps[i].index.Has(affine.Derived) {
			continue
		}
		whole := event{Access: Access{Write: true, Update: true}, source: e.source, at: e.at, scope: loop, segment: e.segment,
			place: place{object: e.place.object, steps: e.place.steps[:i+1]}}
		key := part{whole.place.key(true), loop, e.segment}
		if _, tried := numbers[key]; !tried {
			if numbers[key] = 0; f.isApartByCounter(&whole) {
				numbers[key] = len(numbers)
			}
		}
		parts[e] = numbers[key]
	}
	return parts
}

// isApartByCounter reports whether an access has another element in each way that it can overlap itself.
func (f *finder) isApartByCounter(e *event) bool {
	return !slices.ContainsFunc(f.overlaps(e, e), func(way overlap) bool {
		return !apartByCounter(&conflict{overlap: way, match: align(e.place, e.place), view: f.viewOf(way)})
	})
}
