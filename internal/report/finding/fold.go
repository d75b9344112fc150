package finding

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Cause returns the place where one edit mends the finding for all callers, if it has one.
func (f *Finding) Cause() (front.Position, bool) {
	if i := slices.IndexFunc(f.Notes, func(n Note) bool { return n.Cause }); i >= 0 {
		return f.Notes[i].Position, true
	}
	return front.Position{}, false
}

// Race returns what a report of a data race names as its subject, or "" for any other finding.
func (f *Finding) Race() string {
	subject, _, explained := strings.Cut(strings.TrimPrefix(f.Message, "possible "), ": ")
	if !explained || !strings.Contains(f.Check, "race") {
		return ""
	}
	return subject
}

// Folded shows each cause once. The other calls that lead to it, and what other
// checks say of the same race, become notes of the first finding.
func Folded(findings []Finding) []Finding { return foldQueued(foldCalls(foldCauses(findings))) }

// foldCalls shows a chain of calls once if it races on many things, as one does that gives all threads one stream.
func foldCalls(findings []Finding) (kept []Finding) {
	const mostApart = 2
	type call struct {
		at, next front.Position // of the call, and of the one that the callee makes
		level    Level
		check    string
	}
	callOf := func(f Finding) call {
		if callsToCause(f) < 1 || f.Race() == "" || f.Fixes != nil {
			return call{}
		}
		return call{f.Position, f.Notes[0].Position, f.Level, f.Check}
	}
	racesOf := map[call][]int{}
	for i, f := range findings {
		if key := callOf(f); key != (call{}) {
			racesOf[key] = append(racesOf[key], i)
		}
	}
	for i, f := range findings {
		races := racesOf[callOf(f)]
		if len(races) <= mostApart {
			kept = append(kept, f)
			continue
		}
		// The one with the shortest chain of calls is the easiest to follow.
		if i != slices.MinFunc(races, func(a, b int) int { return callsToCause(findings[a]) - callsToCause(findings[b]) }) {
			continue
		}
		for _, other := range races {
			if at, _ := findings[other].Cause(); other != i {
				f.Notes = append(slices.Clip(f.Notes), Note{Position: at, Message: findings[other].Message})
			}
		}
		kept = append(kept, f)
	}
	return kept
}

func callsToCause(f Finding) int {
	return slices.IndexFunc(f.Notes, func(n Note) bool { return n.Cause })
}

// foldQueued joins the two views of a missing wait after "target nowait": the race
// between two accesses, and the use of data that a queued kernel still writes.
func foldQueued(findings []Finding) (kept []Finding) {
	raceAt := map[front.Position]int{}
	for i, f := range findings {
		if f.Race() == "" {
			continue
		}
		raceAt[f.Position] = i
		for _, note := range f.Notes {
			raceAt[note.Position] = i
		}
	}
	folded := map[int]bool{}
	for i, f := range findings {
		race, found := raceAt[f.Position]
		if found && strings.HasSuffix(f.Check, "datamove") && f.Level == findings[race].Level && f.Fixes == nil {
			findings[race].Notes, folded[i] = append(slices.Clip(findings[race].Notes), Note{Position: f.Position, Message: f.Message}), true
		}
	}
	for i, f := range findings {
		if !folded[i] {
			kept = append(kept, f)
		}
	}
	return kept
}

func foldCauses(findings []Finding) []Finding {
	type cause struct {
		at    front.Position
		level Level
		about string
	}
	first := map[cause]int{}
	var kept []Finding
	for _, f := range findings {
		at, inCallee := f.Cause()
		key := cause{at, f.Level, f.Race()}
		switch {
		case key.about == "" && !inCallee:
			kept = append(kept, f)
			continue
		case key.about == "":
			key.about = f.Check + f.Message
		case !inCallee:
			key.at = f.Position
		}
		i, repeated := first[key]
		if !repeated || f.Fixes != nil && kept[i].Fixes != nil {
			first[key], kept = len(kept), append(kept, f)
			continue
		}
		note := Note{Position: f.Position, Message: "this call leads to it too"}
		if !inCallee || f.Position == kept[i].Position {
			note.Message = f.Message
		}
		kept[i].Notes, kept[i].Fixes = append(slices.Clip(kept[i].Notes), note), slices.Concat(kept[i].Fixes, f.Fixes)
	}
	return kept
}
