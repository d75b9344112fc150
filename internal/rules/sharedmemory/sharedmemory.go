// Package sharedmemory finds the races among the threads of a block on the memory that they share.
package sharedmemory

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Access is one side of a race.
type Access struct {
	*symex.Event
	Thread *threads.Thread
}

// Done and Does are the words for what the access does.
func (a Access) Done() string { return [...]string{"read", "written", "updated atomically"}[a.Kind] }
func (a Access) Does() string { return [...]string{"reads", "writes", "updates"}[a.Kind] }

// Race is two accesses to one address with no barrier between.
type Race struct {
	First, Second Access
	Object        *symex.Object
	Setup         *threads.Setup
	// Lockstep is set if the two threads are of one warp, and no others race.
	Lockstep bool
}

// IsShared reports whether an event is about shared memory.
func IsShared(e *symex.Event) bool { return e.Addr != nil && e.Addr.Deps&symex.OnShared != 0 }

// IsWritten reports whether a trace changes any shared memory.
func IsWritten(trace *symex.Trace) bool {
	return slices.ContainsFunc(trace.Events, func(e *symex.Event) bool { return IsShared(e) && e.Kind != symex.Read })
}

// Races returns those of a kernel.
func Races(u *unit.Reading, kernel *threads.Kernel) (races []Race) {
	s := newSearch(kernel.Trace(), &u.Options)
	for _, setup := range kernel.Setups() {
		s.try(setup, kernel.ImpliedSample(setup))
	}
	if s.cutShort {
		u.CheckedInPart(kernel.Func.Pos, "too many accesses to compare them all")
	}
	for _, r := range s.results() {
		races = append(races, Race{Access{r.first.event, r.first.thread}, Access{r.second.event, r.second.thread}, r.object, r.setup, r.lockstep})
	}
	return races
}

// InLockstep reports whether the threads of a warp do keep in step.
func InLockstep(o *front.Options) bool { return o.GPU == front.HIP }
