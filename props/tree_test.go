package props

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

// directives parses p, and returns its unit and the directives of its nest.
func (p Program) directives(style Style) (*front.Unit, []*front.Directive) {
	readings, err := p.input(style).Readings()
	if err != nil {
		panic(err)
	}
	u := readings[0]
	return u, slices.DeleteFunc(slices.Clone(u.Directives), func(d *front.Directive) bool { return d.Name == "threadprivate" })
}

// outline writes out all that the parser made of the directives, without positions.
func outline(_ *front.Unit, directives []*front.Directive) string {
	var text strings.Builder
	for _, d := range directives {
		front.Inspect(d, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Directive:
				fmt.Fprintf(&text, "\n%q %d faults", n.Leaves, len(n.Faults))
			case *front.Clause:
				fmt.Fprintf(&text, " clause %s/%s/%d/%d", n.Name, n.Keyword, len(n.Args), len(n.Items))
			case *front.Modifier:
				fmt.Fprintf(&text, " modifier %s/%s", n.Role, n.Name)
			case *front.Ident:
				fmt.Fprintf(&text, " %s:%s", n.Name, n.Type())
			case front.Expr:
				fmt.Fprintf(&text, " %T:%s", n, n.Type())
			default:
				return false
			}
			return true
		})
	}
	return text.String()
}

func TestPrintingAndParsingGivesTheSameDirective(t *testing.T) {
	holdForPrograms(t, func(p Program, _ *rand.Rand) string {
		u, directives := p.directives(Style{Spaced: true})
		if len(directives) != len(p.Nest) || slices.ContainsFunc(directives, (*front.Directive).Malformed) {
			return passedOver
		}
		printed := p
		for at, d := range directives {
			var clauses []Clause
			for _, c := range d.Clauses {
				clauses = append(clauses, Clause{Name: u.Text(c)})
			}
			printed = printed.WithClauses(at, clauses)
			if printed.Nest[at].Name = d.Name; d.Arg != nil {
				_, arg, _ := strings.Cut(u.Text(d.Arg), "(")
				printed.Nest[at].Name += "(" + arg
			}
		}
		if want, got := outline(u, directives), outline(printed.directives(Style{})); got != want {
			return fmt.Sprintf("it parses as%s\nbut printed as %v it parses as%s", want, printed, got)
		}
		return ""
	})
}

func TestSpellingsAgree(t *testing.T) {
	holdForPrograms(t, func(p Program, r *rand.Rand) string {
		style := Style{Spelling: pick(r, []Spelling{Operator, Macro})}
		if p.CXX && p.Model == front.OpenMP && p.Version >= 51 {
			style.Spelling = Attribute
		}
		if want, got := outline(p.directives(Style{})), outline(p.directives(style)); got != want {
			return fmt.Sprintf("it parses as%s\nbut as\n%s\nit parses as%s", want, p.Source(style), got)
		}
		return same("as\n"+p.Source(style), p.findings(), check(p.input(style)))
	})
}

func TestTheWalkerReachesEveryVariableOnce(t *testing.T) {
	holdForPrograms(t, func(p Program, _ *rand.Rand) string {
		_, directives := p.directives(Style{})
		at, _ := p.innermost()
		if len(directives) != len(p.Nest) || directives[at].Malformed() ||
			slices.ContainsFunc(directives[at].Clauses, func(c *front.Clause) bool { return c.Misplaced }) {
			return passedOver
		}
		d := directives[at]
		want := variable.FindAllString(strings.ReplaceAll(p.Nest[at].Text(), "sizeof(x)", ""), -1)
		var got []string
		front.Inspect(d, func(n front.Node) bool {
			if name, ok := n.(*front.Ident); ok {
				got = append(got, name.Name)
			}
			return n != front.Node(d.Body)
		})
		if !slices.Equal(got, want) {
			return fmt.Sprintf("the last directive names %v, but the walker visits %v", want, got)
		}
		return ""
	})
}
