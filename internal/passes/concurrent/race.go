package concurrent

import "github.com/hpcvet/hpcvet/front"

// Race is a pair of accesses to one place that nothing orders. The first is a write.
type Race struct {
	Cause        Cause
	Between      Between
	Doubt        Doubt
	Write, Other Access
	// Repeated is set if the two are one access, made by two threads or iterations.
	Repeated bool

	// Construct makes them concurrent: a parallel, teams, task or loop directive.
	// It is nil for the team that an orphaned construct expects of its callers.
	Construct *front.Directive
	// Loop is the directive that shares out the loop, if they are in two of its iterations.
	Loop *front.Directive
	// Example names two iterations that collide, if they are known: "i = 0 and i = 1".
	Example string
	// Open is the nowait, masked or distribute construct whose end does not hold the other access back.
	Open *front.Directive
	// Aliased is the call that gives the function two pointers into one array, if that is the cause.
	Aliased front.Node
	// Unscheduled is set if both loops would be safe with the same static schedule.
	Unscheduled bool
	// Escapes is set if a taskwait or depend clause would not help, since the task is a grandchild.
	Escapes bool
	// OwnLock is set if a lock is held, but each thread has its own.
	OwnLock bool
	// Packed is set for neighbouring bit-fields or elements of a vector<bool>.
	Packed bool

	// Var is the variable that holds the place, or nil if a pointer leads to it.
	Var *front.Var
	// Whole is set if the place is all of Var, or any element of that array.
	Whole bool
	// Operator is set if all accesses in the construct fold values into the place with it.
	Operator string
	// Temporary is set if each thread or iteration writes the place before it reads it.
	Temporary bool
	// Counter is set if the place counts an inner loop.
	Counter bool
	// Redundant is set if every thread runs all of a loop over the array.
	Redundant bool
	// Owners are the directives that would need a private or reduction clause, if Var can be named there.
	Owners []*front.Directive
}

// Access is one side of a race.
type Access struct {
	Expr front.Expr // the lvalue, the argument of a library call, or a clause's item
	By   front.Expr // the assignment, increment or library call
	// Write is set if it stores; Update, if it also depends on the old value.
	Write, Update bool
	Atomic        bool
	Library       *front.Func   // that makes the access
	Container     bool          // it changes a container's size or structure
	LooksUp       bool          // it does so only if a key is missing, and the element is only read
	Hidden        bool          // the place is the library's own state
	Clause        *front.Clause // that makes the access: reduction, lastprivate, linear or firstprivate

	// The rest is filled in for a Race.

	Calls []Call // that lead to it from the construct, outermost first
	// Iteration is the one of Example that makes it, or "".
	Iteration string
	Locks     []Lock           // that are held
	Within    *front.Directive // the loop, single, sections or task that it is in, or nil
}

// Call is a call on the way to an access.
type Call struct {
	front.Node
	Func *front.Func
}

// Lock is a critical section or a lock.
type Lock struct {
	Critical bool
	Name     string
}

// Cause is the kind of mistake behind a race. Each has its check.
type Cause uint8

const (
	SharedScratch    Cause = iota // all write a place that each should have its own of
	MissingReduction              // all fold values into one place
	Dependence                    // one iteration uses an element that another writes
	MissingBarrier                // one part of a region starts before the last has ended
	UnorderedTasks                // tasks or sections
	PartlyProtected               // a lock or atomic covers one access but not the other
	StaticState                   // a callee keeps state between calls
	SharedContainer
)

// Between says what the two accesses belong to.
type Between uint8

const (
	Threads Between = iota
	Teams           // or gangs
	Lanes           // iterations of a simd, loop or OpenACC loop construct
	TaskIterations
	Tasks
)

// Doubt says why a race may be harmless. Such a race is only advice.
type Doubt uint8

const (
	Certain       Doubt = iota
	Indirect            // a subscript is read from an array
	Listed              // likewise, but it is used as an entry of a list of distinct items is
	Guarded             // a test of data may let only one thread through
	HandMade            // the threads also wait for each other by polling or passing locks
	PerhapsLocked       // code out of sight may hold a lock around both
	FirstUse            // it happens far down in calls, where a search has found nothing
	Forgiven            // the specification forbids it, but compilers do what was meant
	Rechecked           // the unprotected read is repeated under the lock
	LookedUp            // operator[] only reads, unless a key is missing
	SameValue           // every write stores the same value
)
