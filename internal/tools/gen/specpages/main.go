// Specpages writes the manual's tables of directives, clauses and versions, and
// of Clang's departures from them. Run it in the module's root. With -check it
// only reports whether the pages are current.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

const notice = "<!-- Generated from the specification tables by go generate. Do not edit. -->\n\n"

func main() {
	log.SetFlags(0)
	check := flag.Bool("check", false, "change nothing, and fail if a page is out of date")
	flag.Parse()
	for _, page := range [][2]string{
		{"docs/openmp.md", modelPage(grammar.Of(front.OpenMP), "-fopenmp-version=45")},
		{"docs/openacc.md", modelPage(grammar.Of(front.OpenACC), "-openacc-version=2.6")},
		{"docs/clang.md", clangPage()},
	} {
		path, text := page[0], notice+page[1]
		if !*check {
			if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
				log.Fatal(err)
			}
		} else if old, _ := os.ReadFile(path); string(old) != text {
			log.Fatalf("%s is out of date; run go generate in the root folder", path)
		}
	}
}

type page struct{ strings.Builder }

func (p *page) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

func (p *page) row(cells ...string) { p.printf("| %s |\n", strings.Join(cells, " | ")) }

func (p *page) table(headings ...string) {
	p.printf("\n")
	p.row(headings...)
	p.row(slices.Repeat([]string{"---"}, len(headings))...)
}

func each[T any](list []T, separator string, format func(T) string) string {
	texts := make([]string, len(list))
	for i, element := range list {
		texts[i] = format(element)
	}
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), separator)
}

func join(separator string, texts ...string) string {
	return each(texts, separator, func(text string) string { return text })
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func code(name string) string { return "`" + name + "`" }

func life(l front.Life) string {
	return join(", ", when(l.Since != 0, l.Since.String()), when(l.Vendor != "", "extension of "+string(l.Vendor)),
		when(l.Deprecated != 0, "deprecated in "+l.Deprecated.String()), when(l.Removed != 0, "removed in "+l.Removed.String()))
}

func only(in grammar.Languages) string {
	return when(in == grammar.OnlyC, "not in Fortran") + when(in == grammar.OnlyFortran, "only in Fortran")
}

func word(w grammar.Word) string {
	remarks := join(", ", life(w.Life), only(w.In))
	return code(w.Name+when(w.Form != grammar.NoArgument, "(…)")) + when(remarks != "", " ("+remarks+")")
}

func modelPage(spec *grammar.Spec, option string) string {
	var p page
	versions := func(l front.Life) string {
		if l.Vendor == "" {
			l.Since = max(l.Since, spec.Releases[0])
		}
		return life(l)
	}
	p.printf("# %s directives and clauses\n\nhpcvet knows %[1]s %s for C, C++ and Fortran. With no version asked for it takes them all.\n",
		spec.Model, each(spec.Releases, ", ", front.Version.String))
	p.printf("With one, as in `%s`, what is newer is an error. `hpcvet dump FILE` shows how it reads a file's directives.\n", option)
	if spec.Model == front.OpenMP {
		p.printf("Fortran writes `do` where these tables have `for`.\n")
	}
	p.printf("\n## Directives\n\nA version in parentheses is the first in which the directive takes that clause, where that is later than the clause itself.\n")
	p.table("directive", "versions", "applies to", "clauses", "needs one of", "takes only one of")
	for _, d := range spec.Directives {
		p.row(code(d.Name+when(d.Arg != nil, "(…)")), join(", ", versions(d.Life), only(d.In)), association(d.Association), each(d.Clauses, ", ", word),
			each(d.Required, ", ", code), each(d.Exclusive, "; ", func(set []string) string { return each(set, ", ", code) }))
	}
	p.printf("\n## Compound directives\n\nA compound directive takes the clauses of its leaves.\n")
	p.table("directive", "versions")
	for _, compound := range spec.Compounds {
		p.row(code(compound.Name), versions(compound.Life))
	}
	if spec.OpenCompounds != 0 {
		p.printf("\nFrom %s on, so is any chain of these in which no leaf comes twice.\n", spec.OpenCompounds)
		p.table("leaf", "may be followed by")
		for _, d := range spec.Directives {
			if d.Next != nil {
				p.row(code(d.Name), each(d.Next, ", ", code))
			}
		}
	}
	p.printf("\n## Clauses\n")
	p.table("clause", "versions", "argument", "modifiers", "notes")
	byName := func(a, b grammar.ClauseSpec) int { return strings.Compare(a.Name, b.Name) }
	for _, c := range slices.SortedStableFunc(slices.Values(spec.Clauses), byName) {
		p.row(code(c.Name)+when(c.On != nil, " on "+each(c.On, ", ", code)), versions(c.Life), argument(c),
			join("; after the argument: ", each(c.Before, ", ", word), when(c.Before != nil, each(c.After, ", ", word)))+
				when(c.Before == nil && c.After != nil, "after the argument: "+each(c.After, ", ", word)),
			join("; ", when(c.Unique, "at most once"), when(c.PerDevice, "may follow `device_type`"),
				when(c.Aliases != nil, "also "+each(c.Aliases, ", ", word))))
	}
	if spec.Selectors != nil {
		p.printf("\n## Context selectors\n")
		p.table("set", "versions", "selectors")
		for _, set := range spec.Selectors {
			p.row(code(set.Name), versions(set.Life), each(set.Keywords, ", ", word))
		}
	}
	return p.String()
}

func association(a front.Association) string {
	return map[front.Association]string{
		front.Standalone: "nothing; executable", front.OnBlock: "a statement", front.OnLoop: "a loop", front.Declarative: "nothing",
		front.OnDecl: "a function", front.Begins: "what follows, up to its end", front.Ends: "nothing",
	}[a]
}

func argument(c grammar.ClauseSpec) string {
	has := func(demand grammar.Demand) bool { return c.Value&demand != 0 }
	value := join(" ", when(has(grammar.NeedConstant), "constant"), when(has(grammar.NeedPositive), "positive"),
		when(has(grammar.NeedNonNegative), "non-negative"), when(has(grammar.NeedInteger), "integer"),
		when(has(grammar.NeedCondition), "condition"), when(has(grammar.NeedString), "string"), when(c.Value == 0, "expression"))
	keywords := each(c.Keywords, ", ", word)
	return when(c.Optional, "optional: ") + map[grammar.Form]string{
		grammar.Flag: "none, or a condition (6.0)", grammar.OneExpr: value, grammar.ExprList: value + "s", grammar.ItemList: "list items",
		grammar.OneItem: "a variable", grammar.NameList: "names", grammar.OneKeyword: keywords,
		grammar.KeywordExpr: keywords + "; then perhaps a " + value, grammar.Irregular: "a grammar of its own",
	}[c.Form]
}

func clangPage() string {
	var p page
	p.printf(`# OpenMP versions in Clang

Clang 22 takes some features in other versions than the specification does. Under %s,
hpcvet follows this table, in which the first row that fits counts. What Clang rejects is an error. What it
takes although the version lacks it, or skips, is a warning. A directive that is newer than the version
asked for is always an error. Other differences are under "Dialects" on [each check's page](checks/README.md).
`, code("-compiler=clang"))
	p.table("feature", "in", "on", "Clang takes it")
	for _, q := range clauses.ClangQuirks {
		name := func(name string) string {
			if strings.Contains(name, " ") && q.In != clauses.Directive {
				return name
			}
			return code(name)
		}
		takes := join(" ", when(q.Since != 0, "from "+q.Since.String()), when(q.Until != 0, "before "+q.Until.String()))
		if q.Since == clauses.Never {
			takes = "never"
		}
		p.row(when(q.In == clauses.Directive, "the directives ")+each(q.Names, ", ", name), when(q.In != "" && q.In != clauses.Directive, code(q.In)),
			each(q.On, ", ", code), takes+when(q.Ignores, ", and otherwise skips it")+when(q.Misplaced, ", though no version does"))
	}
	return p.String()
}
