package fuzz

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// A directive under test stands between these two. They are both C and C++.
const (
	beforeDirective = `struct S { int m; double *q; };
enum { K = 2 };
int g, f(int);
void test(int n, double x, double *p, struct S s, const int c) {
	int i, j, a[8][8];
`
	afterDirective = `
	for (i = 0; i < n; i++)
		for (j = 0; j < 8; j++)
			a[i][j] = p[i] + x + s.m + f(c);
}
int after(void) { return g; }
`
)

// FuzzOpenMP reads its input as the text after "#pragma omp".
func FuzzOpenMP(data []byte) int { return fuzzDirective("omp", data) }

// FuzzOpenACC reads its input as the text after "#pragma acc".
func FuzzOpenACC(data []byte) int { return fuzzDirective("acc", data) }

func fuzzDirective(sentinel string, data []byte) int {
	text := string(data)
	// The last three would reach past the line.
	if !utf8.Valid(data) || strings.ContainsAny(text, "\r\n\\\x00") || strings.Contains(text, "/*") || strings.Contains(text, `R"`) {
		return 0
	}
	for _, s := range settings[:2] {
		if d := readDirective(s, sentinel+" "+text); d != nil && !d.Malformed() {
			return 1
		}
	}
	return 0
}

// readDirective holds that any line gives one directive, that a fault in it is
// reported, and that it costs nothing of the code after it.
func readDirective(s setting, line string) *front.Directive {
	text := beforeDirective + "#pragma " + line + afterDirective
	readings, err := s.program(text).Readings()
	if pastLimit(err) {
		return nil
	}
	hold(len(readings) == 1 && len(readings[0].Directives) == 1, "the line does not give one directive")
	u, d := readings[0], readings[0].Directives[0]
	checkTree(u)
	skipsCode := d.Association == front.Begins // a variant that is not chosen
	hold(skipsCode || slices.ContainsFunc(u.Funcs, func(f *front.Func) bool { return f.Name == "after" && f.Body != nil }), "the next function is lost")
	findings, err := s.program(text).Check(hpcvet.Checks()...)
	must(err)
	checkFindings(findings, s.name, text)
	directiveLine := strings.Count(beforeDirective, "\n") + 1
	restsOnGuess := strings.Contains(line, "__device__") // which a build for the host may define away
	hold(!d.Malformed() || restsOnGuess || slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Line == directiveLine }),
		"the faults %v are not reported", d.Faults)
	return d
}

func checkDirective(u *front.Unit, d *front.Directive) {
	vendors := strings.Contains(u.Text(d.Header), "ompx") // an unknown one of those is no fault
	hold(d.Name != "" || d.Malformed() || vendors, "a directive has neither a name nor a fault")
	hold(grammar.Spell(strings.Join(d.Leaves, " "), u.Options.Language) == d.Name || d.Name == "" || d.Association == front.Ends, "%q has the leaves %q", d.Name, d.Leaves)
	last := d.Header.First
	for _, c := range d.Clauses {
		if d.Match != nil && d.Match.Header.Contains(c.First) {
			continue // of Fortran's end directive
		}
		hold(d.Header.Contains(c.First) && d.Header.Contains(c.Last) && c.First <= c.Last, "the clause %s lies outside its directive", c.Name)
		hold(last <= c.First, "the clause %s is out of order", c.Name)
		hold(!c.Malformed || d.Malformed(), "the clause %s is malformed, and its directive is not", c.Name)
		last = c.Last
	}
}

// choices reads decisions from bytes; when they run out it takes the first of everything.
type choices []byte

func pick[T any](c *choices, options []T) (option T) {
	n := 0
	if len(*c) > 0 {
		n, *c = int((*c)[0]), (*c)[1:]
	}
	if len(options) > 0 {
		option = options[n%len(options)]
	}
	return option
}

// FuzzClauses decodes a directive and its clauses from bytes, so that inputs get
// past the syntax and into the rules for combinations. Beyond what holds for any
// line, a directive without faults has exactly the clauses that were written.
func FuzzClauses(data []byte) int {
	c := choices(data)
	s := pick(&c, settings[:2])
	spec, line := grammar.Of(pick(&c, []front.Model{front.OpenMP, front.OpenMP, front.OpenACC})), "omp"
	if spec.Model == front.OpenACC {
		line = "acc"
	}
	leaf := pick(&c, spec.Directives)
	leaves := []string{leaf.Name}
	for len(leaves) < 6 {
		next := pick(&c, append([]string{""}, leaf.Next...))
		if next == "" || slices.Contains(leaves, next) {
			break
		}
		leaf, leaves = *spec.Directive(next), append(leaves, next)
	}
	name := strings.Join(leaves, " ")
	line += " " + name
	if leaf.Arg != nil {
		line += c.argument(leaf.Arg)
	}
	var written []string
	for len(c) > 0 && len(written) < 10 {
		word := pick(&c, spec.Directive(pick(&c, leaves)).Clauses)
		if clause := spec.Clause(word.Name, name); clause != nil {
			line, written = line+" "+word.Name+c.argument(clause), append(written, word.Name)
		}
	}
	d := readDirective(s, line)
	if d == nil || d.Malformed() || d.Name != name || name == "metadirective" {
		return 0
	}
	hold(slices.EqualFunc(d.Clauses, written, func(c *front.Clause, name string) bool { return c.Written == name }), "%s has other clauses", line)
	return 1
}

func (c *choices) argument(clause *grammar.ClauseSpec) string {
	if clause.Form == grammar.NoArgument || (clause.Optional || clause.Form == grammar.Flag) && pick(c, []bool{true, false}) {
		return ""
	}
	values := []string{"2", "n", "K", "0", "-1", "x", "p", "c", "n > 1", "f(n)", "1.5", "s", `"text"`}
	items := []string{"n", "x", "p", "i", "j", "a", "g", "s", "c", "K", "f", "s.m", "p[0:n]", "a[1][:]", "s.q[:n]", "a[n]", "*p"}
	modifier := func(words []grammar.Word) string {
		word := pick(c, append([]grammar.Word{{}}, words...))
		if word.Form != grammar.NoArgument {
			return word.Name + "(" + pick(c, values) + ")"
		}
		return word.Name
	}
	var before []string
	if word := modifier(clause.Before); word != "" {
		before = append(before, word)
	}
	if strings.HasSuffix(clause.Name, "reduction") {
		before = append(before, pick(c, []string{"+", "*", "max", "&", "&&", "-"}))
	}
	var text string
	switch clause.Form {
	case grammar.OneKeyword, grammar.KeywordExpr:
		if text = pick(c, clause.Keywords).Name; clause.Form == grammar.KeywordExpr && pick(c, []bool{false, true}) {
			text += ", " + pick(c, values)
		}
	case grammar.Flag, grammar.OneExpr, grammar.ExprList:
		text = pick(c, values)
	default:
		if text = pick(c, items); clause.Form != grammar.OneItem && pick(c, []bool{false, true}) {
			text += ", " + pick(c, items)
		}
	}
	if len(before) > 0 {
		text = strings.Join(before, ", ") + ": " + text
	}
	if word := modifier(clause.After); word != "" {
		text += ": " + word
	}
	return "(" + text + ")"
}
