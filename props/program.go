// Package props generates small OpenMP, OpenACC and CUDA programs. Its tests
// hold properties of the findings over them, and compare them with Clang's.
//
// The generators know the models from vocabularies of their own, not from the
// tables that the checks read, so that a mistake in a table shows.
package props

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Program is one function with a nest of directives.
type Program struct {
	Model   front.Model
	CXX     bool
	Version int         // of OpenMP
	Nest    []Construct // outermost first
	Leaf    string      // the statement at the bottom
}

// Construct is a directive and the code that it applies to.
type Construct struct {
	Name    string // with its own argument, if it has one
	Clauses []Clause
	Shape   Shape
	// Code holds the headers of a directive's loops, or the statement of an atomic.
	Code []string
}

// Clause is a clause as text.
type Clause struct{ Name, Args string }

func (c Clause) String() string {
	if c.Args == "" {
		return c.Name
	}
	return c.Name + "(" + c.Args + ")"
}

// Shape says what follows a directive.
type Shape uint8

const (
	Alone Shape = iota
	Block
	Loops
	Sections
	Statement
)

// Text returns the directive without its sentinel.
func (c Construct) Text() string {
	words := []string{c.Name}
	for _, clause := range c.Clauses {
		words = append(words, clause.String())
	}
	return strings.Join(words, " ")
}

// Spelling is a way to write a directive.
type Spelling uint8

const (
	Pragma Spelling = iota
	Operator
	Macro
	Attribute // only for OpenMP in C++
)

// Style is a way to write a program. All styles put each part on the same line.
type Style struct {
	Spelling Spelling
	Renamed  bool
	Spaced   bool // with comments and more white space
	CRLF     bool
	Template bool // as a C++ template that is instantiated once
	// Header names a file that is included in place of the declarations.
	Header string
}

// Declarations returns what the function of any program of the model relies on.
func Declarations(model front.Model) string {
	text := "struct pair { int first, second; }; int global; int own; void work(void);"
	if model == front.OpenMP {
		text += ` _Pragma("omp threadprivate(own)")`
	}
	return text
}

const locals = "int i = 0, m = 1, v = 0, a[8] = {0}; const int c = 2; double x = 0; struct pair s = {0, 0};"

var (
	variable = regexp.MustCompile(`\b(n|p|i|m|v|a|c|x|s|global|own)\b`)
	// Operators stay whole, and the quotes of _Pragma do not take a comment.
	punctuation = regexp.MustCompile(`[(),;\[\]]`)
)

// Source returns the program as a whole file.
func (p Program) Source(style Style) string {
	head := Declarations(p.Model)
	if style.Header != "" {
		head = fmt.Sprintf("#include %q", style.Header)
	}
	text := "#define PRAGMA(text) _Pragma(#text)\n" + head + "\n" + p.Function("run", style)
	if style.Renamed {
		text = variable.ReplaceAllString(text, "the_${1}_value")
	}
	if style.CRLF {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

// Function returns the program's function alone, under the given name.
func (p Program) Function(name string, style Style) string {
	lines := []string{"void " + name + "(int n, int *p) { " + locals}
	lines = append(lines, p.body(p.Nest, style)...)
	lines = append(lines, "}")
	if style.Template {
		lines[0] = "template <class T> " + strings.Replace(lines[0], "int n, int *p", "T n, T *p", 1)
		lines[len(lines)-1] += " void use(int *p) { " + name + "(4, p); }"
	}
	text := strings.Join(lines, "\n") + "\n"
	if style.Spaced {
		text = punctuation.ReplaceAllString(text, " /* */ $0\t")
	}
	// The names of critical sections are global.
	return strings.ReplaceAll(text, "@", name)
}

func (p Program) body(nest []Construct, style Style) []string {
	if len(nest) == 0 {
		return []string{p.Leaf}
	}
	c := nest[0]
	lines := []string{p.directive(c.Text(), style)}
	switch c.Shape {
	case Alone:
		if style.Spelling == Attribute {
			lines[0] += ";"
		}
		return lines
	case Statement:
		return append(lines, c.Code[0])
	case Sections:
		return slices.Concat(lines, []string{"{ {"}, p.body(nest[1:], style), []string{"} }"})
	case Loops:
		lines = append(lines, c.Code...)
	}
	return slices.Concat(lines, []string{"{"}, p.body(nest[1:], style), []string{"}"})
}

func (p Program) directive(text string, style Style) string {
	sentinel := "omp "
	if p.Model == front.OpenACC {
		sentinel = "acc "
	}
	switch style.Spelling {
	case Operator:
		return fmt.Sprintf("_Pragma(%q)", sentinel+text)
	case Macro:
		return "PRAGMA(" + sentinel + text + ")"
	case Attribute:
		return "[[omp::directive(" + text + ")]]"
	}
	return "#pragma " + sentinel + text
}

// FileName returns a name that gives the program's language.
func (p Program) FileName() string {
	if p.CXX {
		return "program.cpp"
	}
	return "program.c"
}

// Flags returns the compiler flags that the program is meant for.
func (p Program) Flags() []string {
	if p.Model == front.OpenACC {
		return []string{"-fopenacc"}
	}
	return []string{"-fopenmp", fmt.Sprintf("-fopenmp-version=%d", p.Version)}
}

func (p Program) String() string {
	return fmt.Sprintf("%s %s\n%s", p.FileName(), strings.Join(p.Flags(), " "), p.Source(Style{}))
}

// WithClauses returns p with other clauses on the directive at an index of its nest.
func (p Program) WithClauses(at int, clauses []Clause) Program {
	p.Nest = slices.Clone(p.Nest)
	p.Nest[at].Clauses = clauses
	return p
}

// Smaller returns the programs that are one step simpler than p.
func (p Program) Smaller() (all []Program) {
	for at, c := range p.Nest {
		if len(p.Nest) > 1 {
			shorter := p
			shorter.Nest = slices.Delete(slices.Clone(p.Nest), at, at+1)
			all = append(all, shorter)
		}
		for i := range c.Clauses {
			all = append(all, p.WithClauses(at, slices.Delete(slices.Clone(c.Clauses), i, i+1)))
		}
		for i, header := range c.Code {
			if plain := plainLoop(at, i); c.Shape == Loops && header != plain {
				simpler := p.WithClauses(at, c.Clauses)
				simpler.Nest[at].Code = slices.Clone(c.Code)
				simpler.Nest[at].Code[i] = plain
				all = append(all, simpler)
			}
		}
	}
	if p.Leaf != ";" {
		p.Leaf = ";"
		all = append(all, p)
	}
	return all
}
