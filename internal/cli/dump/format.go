package dump

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// Format returns the text of a well-formed directive after "omp" or "acc", with
// current clause names and regular spacing. Reading it gives the same directive.
func Format(source front.Source, d *front.Directive) string {
	p := printer{source, d}
	text := d.Name
	if d.Arg != nil {
		text += "(" + p.contents(d.Arg) + ")"
	}
	for _, c := range d.Clauses {
		text += " " + c.Name
		if c.Last != c.First {
			text += "(" + p.contents(c) + ")"
		}
	}
	return text
}

type printer struct {
	front.Source
	d *front.Directive
}

func each[T any](list []T, format func(T) string) string {
	texts := make([]string, len(list))
	for i, element := range list {
		texts[i] = format(element)
	}
	return strings.Join(texts, ", ")
}

// join joins the texts that are not empty.
func join(separator string, texts ...string) string {
	result := ""
	for _, text := range texts {
		if result != "" && text != "" {
			result += separator
		}
		result += text
	}
	return result
}

func (p printer) exprs(list []front.Expr) string {
	return each(list, func(e front.Expr) string { return p.Text(e) })
}

func (p printer) contents(c *front.Clause) string {
	if text, irregular := p.irregular(c); irregular {
		return text
	}
	spec := grammar.ClauseOf(p.d, c)
	var before, after []*front.Modifier
	body := join(", ", c.Keyword, p.exprs(c.Args), p.exprs(c.Items), each(c.Applied, p.nested), p.nested(c.Nested))
	for _, m := range c.Modifiers {
		switch {
		case m.Role != "" || grammar.FindWord(spec.After, m.Name) == nil:
			before = append(before, m)
		case m.Bare && m.Args == nil:
			body = m.Name + "(" + body + ")"
		default:
			after = append(after, m)
		}
	}
	if c.Keyword == "omp_cur_iteration" && c.Modifier("sink") != nil {
		body += " - 1"
	}
	if body == "" && (c.Name == "doacross" || c.Name == "when") {
		return each(before, p.modifier) + ":"
	}
	return join(": ", each(before, p.modifier), body, each(after, p.modifier))
}

func (p printer) nested(d *front.Directive) string {
	if d == nil {
		return ""
	}
	return Format(p.Source, d)
}

// irregular prints the clauses that are not modifiers, a body, and modifiers.
func (p printer) irregular(c *front.Clause) (string, bool) {
	first := p.exprs(c.Args[:min(1, len(c.Args))]) // the others repeat it for more types
	switch c.Name {
	case "declare reduction":
		return join(": ", each(c.Modifiers, p.modifier), each(c.Types, (*front.Type).String), first), true
	case "combiner", "inductor", "collector":
		return first, true
	case "wait":
		tags := ""
		for _, m := range c.Modifiers {
			tags += join(": ", m.Name, p.exprs(m.Args)) + ": "
		}
		return tags + p.exprs(c.Args), true
	case "gang":
		return each(c.Modifiers, func(m *front.Modifier) string {
			if m.Args == nil {
				return m.Name + ": *"
			}
			return m.Name + ": " + p.exprs(m.Args)
		}), true
	case "declare mapper", "declare induction", "initializer", "uses_allocators", "adjust_args", "ompx_attribute":
		// These hold declarations, groups or ranges that the tree does not keep apart.
		text := p.Text(c)
		return text[strings.IndexByte(text, '(')+1 : len(text)-1], true
	}
	return "", false
}

func (p printer) modifier(m *front.Modifier) string {
	args, parts := p.exprs(m.Args), each(m.Parts, p.modifier)
	switch {
	case m.Bare:
		return args
	case m.Role == front.RoleVariable:
		bounds := make([]string, len(m.Args))
		for i, arg := range m.Args {
			bounds[i] = p.Text(arg)
		}
		return m.Var.Type.String() + " " + m.Name + " = " + strings.Join(bounds, " : ")
	case m.Role == front.RoleSet:
		return join("=", m.Name, "{"+parts+"}")
	case m.Role == front.RoleProperty:
		return p.Text(m)
	case m.Role == front.RoleSelector && len(m.Parts) > 0 && m.Parts[0].Role == "":
		return m.Name + "(" + p.modifier(m.Parts[0]) + ": " + args + each(m.Parts[1:], p.modifier) + ")"
	case args != "" || parts != "":
		return m.Name + "(" + join(", ", args, parts) + ")"
	}
	return m.Qualifier + m.Name
}
