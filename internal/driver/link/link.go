package link

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Unit is a unit of the run.
type Unit struct {
	Path, Variant string
	*Summary
}

// Answer names a unit, by its index, and the functions that another wants of it.
type Answer struct {
	Unit        int
	Keys, Names []string
	// ForDirectives is set if it is wanted for its directives.
	ForDirectives bool
}

// The bounds on what one unit reads of others. Each costs the time to read its headers.
const (
	// MostFiles is the length of the longest chain of calls from file to file that is followed.
	MostFiles = 4
	// MostCompanions is the number of other units that are read beside one.
	MostCompanions = 24
)

type definition struct {
	*Definition
	unit int
}

// Program answers the questions of a run's units.
type Program struct {
	units []Unit
	// folders holds for each unit the nearest folder, from its own upwards, that has a main function, or "".
	folders []string
	// A tree of many programs defines some names thousands of times, so those are also listed by folder and by header.
	defined   map[string]*definitions
	deeds     map[*Definition]front.Interest
	keepsData bool // some function does
}

type definitions struct {
	all                []definition
	byFolder, byHeader map[string][]definition // made when first needed
}

// NewProgram indexes the definitions of the units. Its answers depend on their order only where units differ in nothing but their flags.
func NewProgram(units []Unit) *Program {
	p := &Program{units: units, defined: map[string]*definitions{}, deeds: map[*Definition]front.Interest{}}
	hasMain := map[string]bool{}
	for i, u := range units {
		if u.HasMain {
			hasMain[filepath.Dir(u.Path)] = true
		}
		for j := range u.Defines {
			d := &u.Defines[j]
			if p.defined[d.Key] == nil {
				p.defined[d.Key] = &definitions{}
			}
			p.defined[d.Key].all = append(p.defined[d.Key].all, definition{d, i})
			p.keepsData = p.keepsData || d.Does&front.IfKeepsData != 0
		}
	}
	for _, u := range units {
		p.folders = append(p.folders, nearestAbove(u.Path, hasMain))
	}
	return p
}

func nearestAbove(path string, folders map[string]bool) string {
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if folders[dir] {
			return dir
		}
	}
	return ""
}

// Answers returns the units that define what one asks for, and what those functions
// call in turn, the nearest calls first. Cut is set if the bounds left some out.
func (p *Program) Answers(asker int) (answers []Answer, cut bool) {
	type step struct {
		Question
		caller, depth int
	}
	var steps []step
	for _, always := range []bool{true, false} {
		for _, q := range p.units[asker].Asks {
			if always == (q.Interest == front.Always) {
				steps = append(steps, step{q, asker, 1})
			}
		}
	}
	if p.leavesDataToOthers(asker) {
		for _, r := range p.units[asker].Lacks {
			steps = append(steps, step{Question{r, front.IfOffloads}, asker, 1})
		}
	}
	asked := map[string]front.Interest{}
	for ; len(steps) > 0; steps = steps[1:] {
		s := steps[0]
		if s.Interest&^asked[s.Key] == 0 || p.defines(asker, s.Key) {
			continue
		}
		asked[s.Key] |= s.Interest
		d, found := p.resolve(s.Reference, s.caller, asker)
		if !found || s.Interest != front.Always && s.Interest&p.does(d) == 0 {
			continue
		}
		at := slices.IndexFunc(answers, func(a Answer) bool { return a.Unit == d.unit })
		if at < 0 && (len(answers) == MostCompanions || s.depth > MostFiles) {
			cut = true
			continue
		} else if at < 0 {
			at, answers = len(answers), append(answers, Answer{Unit: d.unit})
		}
		a := &answers[at]
		if a.ForDirectives = a.ForDirectives || s.Interest != front.Always && s.Interest&(front.IfOffloads|front.IfDirects) != 0; !slices.Contains(a.Keys, d.Key) {
			a.Keys, a.Names = append(a.Keys, d.Key), append(a.Names, d.Name)
		}
		for _, r := range p.callsOf(d) {
			steps = append(steps, step{Question{r, s.Interest}, d.unit, s.depth + 1})
		}
	}
	return answers, cut
}

// leavesDataToOthers reports whether a unit calls a function that leaves data on a device. It may
// have no directive itself, and so ask nothing:
//
//	upload(a); smooth(a); print(a[0]);
func (p *Program) leavesDataToOthers(unit int) bool {
	return p.keepsData && slices.ContainsFunc(p.units[unit].Lacks, func(r Reference) bool {
		d, found := p.resolve(r, unit, unit)
		return found && p.does(d)&front.IfKeepsData != 0
	})
}

func (p *Program) defines(unit int, key string) bool {
	_, found := slices.BinarySearchFunc(p.units[unit].Defines, key, func(d Definition, key string) int { return strings.Compare(d.Key, key) })
	return found
}

func (p *Program) callsOf(d definition) (calls []Reference) {
	lacks := p.units[d.unit].Lacks
	for _, i := range d.Calls {
		if 0 <= i && i < len(lacks) { // a saved summary may be damaged
			calls = append(calls, lacks[i])
		}
	}
	return calls
}

// does returns what a function does, with its callees in as many other files as are followed.
func (p *Program) does(d definition) front.Interest {
	all, done := p.deeds[d.Definition]
	if done {
		return all
	}
	seen, level := map[*Definition]bool{d.Definition: true}, []definition{d}
	for files := 1; len(level) > 0; files++ {
		var next []definition
		for _, caller := range level {
			if all |= caller.Does; files == MostFiles {
				continue
			}
			for _, r := range p.callsOf(caller) {
				if callee, ok := p.resolve(r, caller.unit, caller.unit); ok && !seen[callee.Definition] {
					seen[callee.Definition], next = true, append(next, callee)
				}
			}
		}
		level = next
	}
	p.deeds[d.Definition] = all
	return all
}

// resolve returns the definition that a call in one unit means, in the program of
// the asker. The wrong one is worse than none, so two that are equally near give none.
func (p *Program) resolve(r Reference, caller, asker int) (best definition, found bool) {
	from, most := &p.units[caller], -1
	for _, d := range p.candidates(r, caller) {
		home := &p.units[d.unit]
		isOtherProgram := home.HasMain && (from.HasMain || p.units[asker].HasMain)
		if isOtherProgram || home.Path == from.Path || home.Path == p.units[asker].Path {
			continue
		}
		rank := 2 * sharedFolders(from.Path, home.Path)
		if filepath.Dir(home.Path) == filepath.Dir(from.Path) {
			rank++
		}
		if r.Header != "" && r.Header == d.Header {
			rank += 1 << 16
		}
		switch {
		case rank > most:
			best, most, found = d, rank, true
		case rank == most && home.Path != p.units[best.unit].Path:
			found = false
		case rank == most && home.Variant == from.Variant: // one file, built in several ways
			best = d
		}
	}
	return best, found
}

// candidates leaves out the definitions that lie under another program's folder, unless a header joins them to the caller.
func (p *Program) candidates(r Reference, caller int) []definition {
	found, own := p.defined[r.Key], p.folders[caller]
	if found == nil {
		return nil
	} else if own == "" {
		return found.all
	}
	if found.byFolder == nil {
		found.byFolder, found.byHeader = map[string][]definition{}, map[string][]definition{}
		for _, d := range found.all {
			found.byFolder[p.folders[d.unit]] = append(found.byFolder[p.folders[d.unit]], d)
			if d.Header != "" {
				found.byHeader[d.Header] = append(found.byHeader[d.Header], d)
			}
		}
	}
	return slices.Concat(found.byFolder[own], found.byFolder[""], found.byHeader[r.Header])
}

func sharedFolders(a, b string) (n int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == filepath.Separator {
			n++
		}
	}
	return n
}
