package front

// Unit is one reading of a translation unit.
type Unit struct {
	Path    string
	Options Options
	Source
	Questions

	// Funcs holds every function that the project's files declare: templates
	// as written, the instances that are used, and lambdas. Those of system
	// headers are there if they are used; those of model headers are not.
	Funcs   []*Func
	Vars    []*Var   // globals, static members and static, extern or __shared__ locals
	Classes []*Class // defined by the project, instances included
	// Directives holds every directive: first those outside instances in source
	// order, then those of instances.
	Directives []*Directive

	Pragmas    []Pragma
	MacroTests []MacroTest
	IfGroups   []IfGroup // of the project's files, without include guards
	// Missing lists the headers that were not found.
	Missing []MissingHeader
	// Incomplete is set if a project header is missing, so that a declaration,
	// an overload or a declarative directive may exist without being seen.
	Incomplete bool
	// Imported holds the declarative directives of the Fortran modules that its names come from.
	Imported []*Directive
	// ImportsCUDA is set if one of those modules is CUDA Fortran, which only nvfortran compiles.
	ImportsCUDA bool
	// MissingModules lists the Fortran modules that were needed and not found.
	MissingModules []string
	// LeftOut, in Fortran, reports whether a word in lower case stands in lines of the
	// unit or its modules that a conditional left out for want of a macro. With a $ in
	// front, it asks only about the declarative directives there.
	LeftOut func(word string) bool
	// SideDependent is set if the other side of a GPU unit would be read differently.
	SideDependent bool
	// GPURuntime is set if the CUDA or HIP runtime is declared, as it is in
	// plain C or C++ that includes its header.
	GPURuntime bool
	// Layers holds the portability libraries that are included.
	Layers  Layers
	Stats   Stats
	Account Account
	Linkage
	// Memo holds what a package has worked out about the tree, under a key of its own type.
	Memo map[any]any
}

// Pragma is a pragma that is not a directive of the reading's model. In Fortran
// it is a comment that looks like a directive, and Text is all of it.
type Pragma struct {
	Position
	Origin Origin
	Text   string // after the word pragma
	Next   Pos    // the token that follows it
	// AfterCode is set for a Fortran comment that does not start its line.
	AfterCode bool
	// CutAt, if not 0, is the last column that counts of a fixed-form directive that runs past it.
	CutAt int
}

// MacroTest is a conditional that tests __CUDA_ARCH__ or its kin.
type MacroTest struct {
	Position
	Origin Origin
	Macro  string
	// ByValue is set if it compares the value, rather than asking whether it is defined.
	ByValue bool
	// Chosen covers the tokens that the whole #if ... #endif gave in this
	// reading. If there are none, First is the token after it and Last the one before.
	Chosen Span
}

// IfGroup is an #if ... #endif, which another build may read in another way.
type IfGroup struct {
	Chosen  Span     // as in MacroTest
	Skipped []string // the raw text of each branch that was not taken
}

// MissingHeader is an #include that found nothing.
type MissingHeader struct {
	Position
	Name   string
	System bool // written in angle brackets
}

// Written returns the name with its quotes or brackets.
func (h MissingHeader) Written() string {
	if h.System {
		return "<" + h.Name + ">"
	}
	return `"` + h.Name + `"`
}

// Stats counts what was understood and what was skipped.
type Stats struct {
	Bodies, RecoveredBodies          int // function bodies as written, and those that needed recovery
	SkippedDeclarations              int
	Directives, MalformedDirectives  int
	Calls, ResolvedCalls             int // outside templates as written
	DeviceCalls, ResolvedDeviceCalls int
	// Skipped lists the places of recoveries and unresolved calls, with the cause.
	Skipped []Skip
}

// Skip is one place that was not understood.
type Skip struct {
	Pos   Pos
	Cause string
}

// Source answers questions about the text of a unit. Only hpcvet implements it.
type Source interface {
	Locate(Pos) Location
	// Text returns the tokens of n after macro expansion, spaced as written.
	Text(n Node) string
}

// Spelled returns n as the user wrote it, with macros unexpanded where that is
// possible. It is for messages; compare code with Text.
func (u *Unit) Spelled(n Node) string {
	if source, hasMacros := u.Source.(interface{ Unexpanded(Node) (string, bool) }); hasMacros {
		if text, ok := source.Unexpanded(n); ok {
			return text
		}
	}
	return u.Text(n)
}

// Answer is a yes or no that may be unknown.
type Answer uint8

const (
	Maybe Answer = iota
	Yes
	No
)

// Value is the result of evaluating an expression at compile time.
type Value struct {
	// Constant tells whether it is a constant expression by the language's
	// rules. A dependent expression is Maybe.
	Constant Answer
	// Known is set if Int or Float holds its value. A constant may lack one (an
	// address), and in C a const variable has one without being a constant.
	Known   bool
	IsFloat bool
	Int     int64 // an unsigned value is stored by its bits
	Float   float64
}

// Special names a special member function.
type Special uint8

const (
	DefaultConstructor Special = iota
	CopyConstructor
	MoveConstructor
	CopyAssignment
	MoveAssignment
	TheDestructor
)

// Choice is the outcome of overload resolution.
type Choice struct {
	// Viable is No if nothing fits or the best is ambiguous or deleted.
	Viable    Answer
	Ambiguous bool
	Func      *Func // nil for a built-in operation; set for a deleted function too
	Result    *Type
}

// Questions is what a unit works out on demand. Only hpcvet implements it, so
// it may gain methods.
type Questions interface {
	// Eval evaluates e at compile time.
	Eval(e Expr) Value
	// Int returns the value of e if it is a known integer.
	Int(e Expr) (int64, bool)
	// SizeOf returns the size of t in bytes, if known.
	SizeOf(t *Type) (int64, bool)
	// Complete reports whether t is a complete type, instantiating it if need be.
	Complete(t *Type) Answer
	// Convertible reports whether e converts implicitly to the type.
	Convertible(e Expr, to *Type) Answer
	// Conversions lists the conversion functions of a class and its bases.
	Conversions(t *Type) []*Func
	// Special chooses a special member for t, or for the elements of an array t.
	// Copies take an lvalue of type t, with its qualifiers.
	Special(t *Type, which Special) Choice
	// Operator chooses the operator for one or two lvalue operands.
	Operator(op Op, operands ...*Type) Choice
	// Accessible reports whether code in from, a *Func or *Class or nil, may use member.
	Accessible(member, from Object) Answer
	// Methods lists the member functions of t and its bases that have the name.
	Methods(t *Type, name string) []*Func
	// Template returns the class template as written that a dependent type such as View<T *> names, and
	// its arguments, with nil for those that are no types. For other types it returns nil.
	Template(t *Type) (*Class, []*Type)
	// Instantiations returns the way that led to the instance that holds p,
	// innermost first.
	Instantiations(p Pos) []Instantiation
}
