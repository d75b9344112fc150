package front

import "slices"

// Association says what a directive applies to.
type Association uint8

const (
	Standalone  Association = iota // nothing: it is executed where it stands
	OnBlock                        // the next statement
	OnLoop                         // the next statement, which must be a loop
	Declarative                    // nothing: it says something about names or the unit
	OnDecl                         // the next declaration
	Begins                         // the declarations up to its Ends directive
	Ends
)

// Placement says where a directive stands.
type Placement uint8

const (
	InBlock     Placement = iota // directly in a block
	AsStatement                  // as the body of an if, loop, switch or directive
	AfterLabel                   // as the statement of a label or case
	InClass
	InNamespace // at file scope too
)

// Fault is a way in which a directive is malformed, or a C or C++ error inside it.
type Fault struct {
	Pos     Pos
	Message string
	// Suggestion is the certain replacement for the token at Pos, if any.
	Suggestion string
}

// Directive is an OpenMP or OpenACC directive in any of its spellings. Its
// Span includes Body.
type Directive struct {
	Span
	Model Model
	// Name is spelled as the specification does, with single spaces: "target
	// teams distribute", "enter data". It is "" for an unknown directive.
	Name    string
	NamePos Pos
	Header  Span // the directive's own text
	// Leaves are the constituents of a combined or composite directive, outermost
	// first. Any other directive is its own only leaf.
	Leaves      []string
	Association Association
	// Arg is the parenthesised part after the name, as of flush, critical,
	// threadprivate, cache, wait and routine. Its Name is the directive's.
	Arg     *Clause
	Clauses []*Clause
	Faults  []Fault

	Body  Stmt       // of OnBlock and OnLoop; nil if no statement follows
	Decls []Object   // what OnDecl and Begins apply to
	Match *Directive // the other end of a Begins or Ends

	Placement Placement
	// Parent is the *Func, *Class or *Namespace around it, or nil at file scope.
	Parent    Object
	Attribute bool // written as [[omp::directive(...)]]
}

// Has reports whether any of the names is a leaf of d.
func (d *Directive) Has(leaves ...string) bool {
	return slices.ContainsFunc(leaves, func(leaf string) bool { return slices.Contains(d.Leaves, leaf) })
}

// Clause returns the first clause that has one of the names, or nil.
func (d *Directive) Clause(names ...string) *Clause {
	for _, clause := range d.Clauses {
		if slices.Contains(names, clause.Name) {
			return clause
		}
	}
	return nil
}

// Clause is one clause of a directive.
type Clause struct {
	Span
	Name    string // the current name: "copy" for pcopy
	Written string // the name as written
	// Modifiers are the words and their arguments before or after a colon, in
	// source order: "always" and "to" in map(always, to: x), "+" in
	// reduction(+: x), "step" in linear(x: 2), "alignment" in aligned(p: 8),
	// "in" in depend(in: x), "dim" in gang(dim: 2). The names in
	// device_type(a, b) are modifiers too.
	Modifiers []*Modifier
	// Keyword is the argument that is a word: "none" in default(none), "static"
	// in schedule(static, 4), the name of a critical section.
	Keyword    string
	KeywordPos Pos
	Args       []Expr // expressions that are evaluated: a condition, count, chunk or size
	Items      []Expr // list items and locators: variables, elements, sections
	Types      []*Type
	Nested     *Directive // the variant of a metadirective's clause
	// Malformed is set if a fault was recorded inside it. What could be read is kept.
	Malformed bool
	// Misplaced is set if the directive does not take this clause. Checks of
	// its meaning pass it over.
	Misplaced bool
}

// Modifier returns the first modifier that has one of the names, or nil.
func (c *Clause) Modifier(names ...string) *Modifier {
	for _, modifier := range c.Modifiers {
		if slices.Contains(names, modifier.Name) {
			return modifier
		}
	}
	return nil
}

// Modifier is a modifier of a clause, or a part of a context selector.
type Modifier struct {
	Span
	Name string
	// Role says what the name is where the user chooses it: "operator" for a
	// reduction identifier, "directive" in if(parallel: c). Otherwise it is "".
	Role  string
	Args  []Expr
	Var   *Var        // the variable that it declares, such as an iterator
	Parts []*Modifier // the iterators of iterator(...), the name in mapper(id), the traits of a selector
}
