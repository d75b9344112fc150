package front

import "slices"

// Clause is one clause of a directive, or a directive's own argument. The
// table shows where each part is kept. M is Modifiers, with a modifier's own
// Args in parentheses, its Parts in braces and its Role before a slash.
//
//	private(a, b), copy(a[0:n]), to(a)    Items
//	detach(e), use(o), destroy(o)         Items
//	if(c), num_threads(n), collapse(2)    Args
//	sizes(4, 8), num_gangs(x, y)          Args
//	tile(*, 8), counts(omp_fill, 2)       Args; * and omp_fill are an *Opaque of Unknown type
//	default(none), proc_bind(close)       Keyword
//	if(target update: c)                  M directive/"target update"; Args
//	schedule(monotonic: static, 4)        M monotonic; Keyword static; Args
//	defaultmap(to: scalar)                Keyword to; M scalar. So too default(shared: scalar)
//	order(reproducible: concurrent)       M reproducible; Keyword concurrent
//	num_teams(lo: hi)                     M lower(lo); Args hi
//	reduction(task, +: x)                 M task, operator/+; Items. operator+ is +, N::op is op
//	lastprivate(conditional: x)           M conditional; Items
//	linear(val(x): 2), linear(x: val, step(2))   Items; M val, step(2)
//	aligned(p: 8)                         Items; M alignment(8)
//	allocate(h: x), allocate(allocator(h), align(8): x)   M allocator(h), align(8); Items
//	uses_allocators(a(t), b)              Items a, b; M traits(t), which stands after its item
//	uses_allocators(memspace(m), traits(t): a)   M memspace(m), traits(t); Items
//	map(always, mapper(id), to: x)        M always, mapper{name/id}, to; Items
//	depend(iterator(i=0:n:2), in: a[i])   M iterator{variable/i(0, n, 2)}, in; Items
//	depend(out: omp_all_memory)           M out; Keyword omp_all_memory
//	depend(source), doacross(source:)     M source
//	depend(sink: i-1, j), doacross(sink: i-1, j)   M sink; Args
//	doacross(sink: omp_cur_iteration - 1)   M sink; Keyword omp_cur_iteration
//	init(prefer_type("cuda"), target: o)  M prefer_type("cuda"), target; Items
//	cancel for, atomic read               clauses named "for" and "read", in both models
//	when(device={kind(gpu)}: teams)       M set/device{selector/kind{property/gpu}}; Nested
//	match(user={condition(score(2): c)})  M set/user{selector/condition(c){score(2)}}
//	absent(for, task), device_type(a, *)  M name/for, name/task; in OpenMP device_type has a Keyword
//	critical(name)                        Arg.Keyword
//	flush(a), threadprivate(a), allocate(a), depobj(o), cache(a[i:1]), routine(f), declare target(a)   Arg.Items
//	declare variant(f)                    Arg.Args
//	declare mapper(id: T v)               Arg: M name/id (if written), variable/v; Types
//	declare reduction(op: T, U: e)        Arg: M operator/op; Types; Args, e once for each type
//	initializer(omp_priv = e)             Args, e once for each type; M omp_priv if it is named first
//	gang(num: n, static: *, dim: 2)       M num(n), static, dim(2); gang(n) has num(n) too
//	worker(num: n), vector(length: n), collapse(force: 2)   M num, length or force; Args
//	wait(devnum: d: queues: a, b)         M devnum(d), queues; Args
//	copyin(readonly: a)                   M readonly; Items
//	self(c), and self(a) of update        Args, and Items
//	bind(f), bind("f")                    Keyword f, and Keyword "f" with its quotes
//
// An expression or item that could not be read is a *BadExpr. A word that is
// not valid where it stands is left out.
type Clause struct {
	Span
	Name       string      // the current name: "copy" for pcopy
	Written    string      // the name as written
	Modifiers  []*Modifier // in source order
	Keyword    string
	KeywordPos Pos
	Args       []Expr // expressions that are evaluated: a condition, count, chunk or size
	Items      []Expr // list items and locators: variables, elements, sections
	Types      []*Type
	// Nested is the variant of a metadirective's clause; nil if it is left
	// empty. It has no Body and is not among the unit's directives.
	Nested *Directive
	// Applied holds the loop transformations of an apply clause, which are like Nested.
	Applied []*Directive
	// DeviceType is the OpenACC device_type clause that this one follows, if any.
	DeviceType *Clause
	// Malformed is set if a fault was recorded inside it. What could be read is kept.
	Malformed bool
	// Misplaced is set if the directive does not take this clause. Checks of
	// its meaning pass it over.
	Misplaced bool
}

// Modifier returns the first modifier that has one of the names and no role, or nil.
func (c *Clause) Modifier(names ...string) *Modifier {
	for _, modifier := range c.Modifiers {
		if modifier.Role == "" && slices.Contains(names, modifier.Name) {
			return modifier
		}
	}
	return nil
}

// WithRole returns the first modifier that has the role, or nil.
func (c *Clause) WithRole(role string) *Modifier {
	for _, modifier := range c.Modifiers {
		if modifier.Role == role {
			return modifier
		}
	}
	return nil
}

// Values of Modifier.Role.
const (
	RoleOperator  = "operator"  // a reduction identifier
	RoleDirective = "directive" // the leaf or directive that the clause is meant for
	RoleName      = "name"      // of a mapper, a device type or a directive
	RoleVariable  = "variable"  // an iterator, or the variable of a mapper
	RoleSet       = "set"       // of a context selector, as are the next two
	RoleSelector  = "selector"
	RoleProperty  = "property"
)

// Modifier is a modifier of a clause, or a part of a context selector.
type Modifier struct {
	Span
	Name string
	// Role says what the name is where the user chooses it. It is "" for the
	// fixed words of the specification.
	Role string
	// Qualifier is what stands before the name of a reduction identifier or
	// mapper: "N::" in N::op.
	Qualifier string
	// Bare is set for the short form that leaves the name out: the step in
	// linear(x: 2). It is also set for the val in linear(val(x)).
	Bare  bool
	Args  []Expr
	Var   *Var        // the variable that it declares, such as an iterator
	Parts []*Modifier // the iterators of iterator(...), the name in mapper(id), the traits of a selector
}
