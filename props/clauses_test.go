package props

import (
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// innermost returns the index and the clauses of the directive that has the most of them.
func (p Program) innermost() (int, []Clause) {
	at := len(p.Nest) - 1
	return at, slices.Clone(p.Nest[at].Clauses)
}

func has(clauses []Clause, name string) bool {
	return slices.ContainsFunc(clauses, func(c Clause) bool { return c.Name == name })
}

// placeMatters reports whether a clause means something else in another place. A
// stray simd is part of the directive's name if it comes first.
func placeMatters(directive string, clauses []Clause) bool {
	return has(clauses, "device_type") || has(clauses, "simd") && directive != "ordered"
}

// sameVerdict compares all findings of a valid program. In another, the order
// decides which of two clauses is at fault, and so what follows from the other.
func sameVerdict(edit string, before, after []finding.Finding) string {
	if len(errorsOf(before)) > 0 && len(errorsOf(after)) > 0 {
		return ""
	}
	return same(edit, before, after)
}

func TestReorderingKeepsTheVerdict(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		at, clauses := p.innermost()
		if len(clauses) < 2 || placeMatters(p.Nest[at].Name, clauses) {
			return passedOver
		}
		r.Shuffle(len(clauses), func(i, k int) { clauses[i], clauses[k] = clauses[k], clauses[i] })
		other := p.WithClauses(at, clauses)
		return sameVerdict("as "+other.Nest[at].Text(), p.findings(), other.findings())
	})
}

func TestConflictsAreSymmetric(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		at, _ := p.innermost()
		a, b := NewClause(r, p.Model, p.Nest[at].Name), NewClause(r, p.Model, p.Nest[at].Name)
		errorsWith := func(clauses ...Clause) []finding.Finding { return errorsOf(p.WithClauses(at, clauses).findings()) }
		if placeMatters(p.Nest[at].Name, []Clause{a, b}) || len(errorsWith(a)) > 0 || len(errorsWith(b)) > 0 {
			return passedOver
		}
		return sameVerdict("with '"+a.String()+" "+b.String()+"' turned round", errorsWith(a, b), errorsWith(b, a))
	})
}

func TestRepeatingAUniqueClauseAddsOneError(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		at, clauses := p.innermost()
		if len(clauses) == 0 {
			return passedOver
		}
		i := r.Intn(len(clauses))
		if !Unique(p.Model, p.Nest[at].Name, clauses[i].Name) || len(errorsOf(p.findings())) > 0 {
			return passedOver
		}
		first := len("#pragma omp "+Construct{Name: p.Nest[at].Name, Clauses: clauses[:i]}.Text()) + 2
		first += (len("run") - 1) * strings.Count(p.Nest[at].Name, "@")
		got := errorsOf(p.WithClauses(at, slices.Insert(clauses, i, clauses[i])).findings())
		if len(got) == 1 && slices.ContainsFunc(got[0].Notes, func(n finding.Note) bool { return n.Line == got[0].Line && n.Column == first }) {
			return ""
		}
		return changed("with "+clauses[i].String()+" twice, where one error with a note at the first is due,", nil, got)
	})
}

func TestAppendingKeepsAConflict(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		at, clauses := p.innermost()
		if len(clauses) == 0 {
			return passedOver
		}
		// A second clause of one name, or on one variable, is the likeliest conflict.
		second := NewClause(r, p.Model, p.Nest[at].Name)
		clauses = append(clauses, pick(r, []Clause{second, clauses[0], {second.Name, clauses[0].Args}}))
		p = p.WithClauses(at, clauses)
		before := errorsOf(p.findings())
		i := slices.IndexFunc(before, func(f finding.Finding) bool {
			return len(f.Notes) > 0 && f.Notes[0].Line == f.Line && f.Notes[0].Column < f.Column
		})
		if i < 0 {
			return passedOver
		}
		added := NewClause(r, p.Model, p.Nest[at].Name)
		after := errorsOf(p.WithClauses(at, append(slices.Clone(clauses), added)).findings())
		if slices.ContainsFunc(after, func(f finding.Finding) bool { return f.Position.Line == before[i].Line && f.Column == before[i].Column }) {
			return ""
		}
		return changed("with "+added.String()+" at the end", before, after)
	})
}

func TestAnAliasOnlyAddsItsDeprecation(t *testing.T) {
	t.Parallel()
	hold(t, func(r *rand.Rand) Program { return NewProgram(r, front.OpenACC) }, func(p Program, r *rand.Rand) string {
		at, clauses := p.innermost()
		i := slices.IndexFunc(clauses, func(c Clause) bool { return slices.Contains([]string{"copy", "copyin", "copyout", "create"}, c.Name) })
		if i < 0 {
			return passedOver
		}
		clauses[i].Name = pick(r, []string{"p", "present_or_"}) + clauses[i].Name
		old := p.WithClauses(at, clauses)
		before := p.findings()
		if problem := same("with "+clauses[i].Name, before, old.findings()); problem != "" || len(errorsOf(before)) > 0 {
			return problem
		}
		strict := func(p Program) []finding.Finding {
			input := p.input(Style{})
			input.Options.Strict = true
			return check(input)
		}
		if before, after := strict(p), strict(old); len(after) != len(before)+1 || len(errorsOf(after)) > 0 {
			return changed("with "+clauses[i].Name+", under -strict,", before, after)
		}
		return ""
	})
}
