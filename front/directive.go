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
	InNamespace     // at file scope too; in Fortran, outside procedures
	InSpecification // among the declarations of a Fortran procedure or block
)

// FaultKind sorts faults by what went wrong.
type FaultKind uint8

const (
	BadSyntax        FaultKind = iota // also any C or C++ error
	UnknownDirective                  // the directive's name
	UnknownClause                     // a clause's name
	ExtraText                         // what cannot start a clause; Clang skips it with a warning
	Unpaired                          // in Fortran, it lacks its end directive, or ends nothing
	Excused                           // text that was not read may mend it, so it is not reported
)

// Fault is a way in which a directive is malformed, or a C or C++ error inside it.
type Fault struct {
	Pos     Pos
	Kind    FaultKind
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
	// teams distribute", "enter data", in Fortran "parallel do". It is "" for an unknown directive.
	Name    string
	NamePos Pos
	Header  Span // the directive's own text
	// Leaves are the constituents of a combined or composite directive, outermost
	// first. Any other directive is its own only leaf. Fortran's do is "for" here.
	Leaves      []string
	Association Association
	// Arg is the parenthesised part after the name, as of flush, critical,
	// threadprivate, cache, wait and routine. Its Name is the directive's.
	// It is nil if there are no parentheses.
	Arg     *Clause
	Clauses []*Clause
	Faults  []Fault
	// Features lists what it uses that not all versions have, in source order.
	// Those of a Nested directive, like its faults, are kept by the outermost one.
	Features []Feature

	Body  Stmt     // of OnBlock and OnLoop; nil if no statement follows
	Decls []Object // what OnDecl and Begins apply to
	// Match is the other end of a Begins or Ends. In Fortran it is the end directive, if
	// one is written, whose clauses and faults are among those of this one.
	Match *Directive

	Placement Placement
	// Parent is the *Func, *Class or *Namespace around it, or nil at file scope.
	Parent    Object
	Attribute bool // written as [[omp::directive(...)]]
}

// Has reports whether any of the names is a leaf of d.
func (d *Directive) Has(leaves ...string) bool {
	return slices.ContainsFunc(leaves, func(leaf string) bool { return slices.Contains(d.Leaves, leaf) })
}

// Malformed reports whether part of the directive could not be read, so that
// nothing follows from the absence of a clause.
func (d *Directive) Malformed() bool { return len(d.Faults) > 0 }

// Clause returns the first clause that has one of the names, or nil. It passes
// over clauses that the directive does not take.
func (d *Directive) Clause(names ...string) *Clause {
	for _, clause := range d.Clauses {
		if !clause.Misplaced && slices.Contains(names, clause.Name) {
			return clause
		}
	}
	return nil
}
