package fixsafety

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/hpcvet/hpcvet/front"
)

// SameInEveryBuild reports whether no #if in sight changes what the construct
// does, or whether the variables exist and what they are. An #if around the
// directive alone, or around it and the declarations, changes nothing.
func SameInEveryBuild(u *front.Unit, d *front.Directive, vars ...*front.Var) bool {
	for _, g := range memo(u, "groups", func() groups { return nested(u.IfGroups) }).near(d, vars) {
		// An empty branch lies between Last and First.
		begins, ends := g.Chosen.First.Token(), g.Chosen.Last.Token()
		if d.Pos().Token() < begins && begins <= d.End().Token() {
			return false
		}
		// "#ifdef TILED / for (...) { / #else ..." begins before the directive, and ends in its body.
		if d.Body.Pos().Token() <= ends && ends < d.End().Token() {
			return false
		}
		if slices.ContainsFunc(vars, func(v *front.Var) bool { return changesVariable(g, d, v) }) {
			return false
		}
	}
	return !usesMacroOfOtherBuilds(u, d, vars)
}

// groups holds a reading's #if groups by where they begin, the outer ones first.
type groups []group

type group struct {
	front.IfGroup
	outer int // the index of the group around it, or -1
}

func nested(all []front.IfGroup) (gs groups) {
	all = slices.Clone(all)
	slices.SortFunc(all, func(a, b front.IfGroup) int {
		return cmp.Or(cmp.Compare(a.Chosen.First, b.Chosen.First), cmp.Compare(b.Chosen.Last, a.Chosen.Last))
	})
	for i, g := range all {
		outer := i - 1
		for outer >= 0 && !gs[outer].Chosen.Contains(g.Chosen.First) {
			outer = gs[outer].outer
		}
		gs = append(gs, group{g, outer})
	}
	return gs
}

// near returns the groups in the function of d, and those that may hold d, a variable or its type's name.
func (gs groups) near(d *front.Directive, vars []*front.Var) (near []front.IfGroup) {
	after := func(pos front.Pos) int {
		return sort.Search(len(gs), func(i int) bool { return gs[i].Chosen.First.Token() > pos.Token() })
	}
	addAround := func(pos front.Pos) {
		for i := after(pos) - 1; i >= 0; i = gs[i].outer {
			near = append(near, gs[i].IfGroup)
		}
	}
	span := d.Span
	if fn, _ := d.Parent.(*front.Func); fn != nil && outermost(fn).Body != nil {
		span = outermost(fn).Body.Span
	}
	for i := after(span.First); i < len(gs) && span.Contains(gs[i].Chosen.First); i++ {
		near = append(near, gs[i].IfGroup)
	}
	addAround(d.Pos())
	for _, v := range vars {
		if addAround(v.Pos); v.Type.Alias != nil {
			addAround(v.Type.Alias.Pos)
		}
	}
	return near
}

func changesVariable(g front.IfGroup, d *front.Directive, v *front.Var) bool {
	if g.Chosen.Contains(d.Pos()) {
		return false
	}
	if alias := v.Type.Alias; g.Chosen.Contains(v.Pos) || alias != nil && g.Chosen.Contains(alias.Pos) && skips(g, alias.Name) {
		return true
	}
	// Another build may read it afterwards, or take its address.
	fn, _ := d.Parent.(*front.Func)
	return fn != nil && outermost(fn).Body != nil && outermost(fn).Body.Contains(g.Chosen.First) && skips(g, v.Name)
}

// usesMacroOfOtherBuilds looks for the likes of LOG(n), which uses n only if DEBUG is defined.
func usesMacroOfOtherBuilds(u *front.Unit, d *front.Directive, vars []*front.Var) bool {
	written := words(u.Spelled(d))
	for _, v := range vars {
		// The macro that may spell its type: REAL sum.
		if v.Pos.Token() > 1 {
			written = append(written, u.Locate(front.MakePos(v.Pos.Token()-1, 0)).Macro)
		}
	}
	if slices.Contains(written, "assert") && !slices.Contains(words(u.Text(d)), "assert") && assertsHide(u, d) {
		return true
	}
	redefined := memo(u, "macros", func() map[string]bool { return macrosOfOtherBuilds(u) })
	return slices.ContainsFunc(written, func(word string) bool { return redefined[word] })
}

func macrosOfOtherBuilds(u *front.Unit) map[string]bool {
	macros := map[string]bool{}
	for _, g := range u.IfGroups {
		for _, text := range g.Skipped {
			for rest, found := text, true; found; {
				_, rest, found = strings.Cut(rest, "define")
				if name := firstWord(rest); name != "" && takesOrNamesCode(rest, name) {
					macros[name] = true
				}
			}
		}
	}
	return macros
}

// assertsHide reports whether NDEBUG has removed names from the construct.
func assertsHide(u *front.Unit, d *front.Directive) bool {
	expanded := words(u.Text(d))
	return slices.ContainsFunc(words(u.Spelled(d)), func(word string) bool {
		return word != "assert" && word != "pragma" && word != strings.ToUpper(word) && !slices.Contains(expanded, word)
	})
}

// takesOrNamesCode reports whether a definition is more than a number, which no clause is about.
func takesOrNamesCode(definition, name string) bool {
	line, _, _ := strings.Cut(definition, "\n")
	_, value, _ := strings.Cut(line, name)
	return slices.ContainsFunc(words(value), func(word string) bool { return !unicode.IsDigit(rune(word[0])) })
}

// skips reports whether a branch that was not taken holds the word.
func skips(g front.IfGroup, word string) bool {
	return slices.ContainsFunc(g.Skipped, func(text string) bool { return strings.Contains(text, word) && slices.Contains(words(text), word) })
}

func separates(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

func words(text string) []string { return strings.FieldsFunc(text, separates) }

func firstWord(text string) string {
	text = strings.TrimLeft(text, " \t")
	if end := strings.IndexFunc(text, separates); end >= 0 {
		return text[:end]
	}
	return text
}
