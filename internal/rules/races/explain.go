package races

import (
	"fmt"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Member names one of the things that run at the same time.
func (r *Race) Member() string {
	acc := r.unit.Options.Directives == front.OpenACC
	switch {
	case r.Between == concurrent.Teams && acc:
		return "gang"
	case r.Between == concurrent.Teams:
		return "team"
	case r.Between == concurrent.Lanes && r.Loop.Has("simd"):
		return "SIMD lane"
	case r.Between == concurrent.Lanes:
		return "iteration"
	case r.Between == concurrent.Threads:
		return "thread"
	}
	return "task"
}

// Do says what an access does to its place, as in "two threads update it".
func Do(a concurrent.Access) string { return strings.TrimSuffix(Does(a), "s") }

// Does is Do for one.
func Does(a concurrent.Access) string {
	switch {
	case a.Update && a.Library == nil:
		return "updates"
	case a.Write:
		return "writes"
	}
	return "reads"
}

func (r *Race) doubt() string {
	switch r.Doubt {
	case concurrent.Indirect, concurrent.Listed:
		return ", unless the indices never repeat"
	case concurrent.Guarded:
		return ", unless the conditions around it let only one through"
	case concurrent.FirstUse:
		return ", unless an earlier call has set this up"
	case concurrent.PerhapsLocked:
		return ", unless the code around it takes a lock"
	case concurrent.Forgiven:
		return ", unless the compiler supplies the missing clause"
	case concurrent.Rechecked:
		return "; the test is repeated under the lock"
	case concurrent.LookedUp:
		return ", unless every key is there already; at() would not insert one"
	case concurrent.HandMade:
		return ", unless polling or handing over a lock orders them"
	}
	return "; every write stores the same value"
}

func (r *Race) otherAccess() string {
	who := "another " + r.Member()
	switch {
	case r.Cause == concurrent.Dependence && r.Loop != nil:
		who = "another iteration"
	case r.Between == concurrent.Tasks || r.Cause == concurrent.UnorderedTasks:
		who = "the other access"
	}
	if r.Other.Clause != nil {
		return fmt.Sprintf("%s %s it for this %s clause", who, Does(r.Other), r.Other.Clause.Name)
	}
	return fmt.Sprintf("%s %s it here", who, Does(r.Other))
}

// sides names the two that collide, with their iterations if those are known.
func (r *Race) sides() (write, other unit.Access) {
	member := r.Member()
	if r.Cause == concurrent.Dependence && r.Loop != nil {
		member = "iteration"
	}
	side := func(a concurrent.Access, who string) unit.Access {
		access := unit.Access{Node: a.Expr, Who: who + member, Does: Does(a)}
		if a.Iteration != "" {
			access.Who = "iteration " + a.Iteration
		}
		for _, call := range a.Calls {
			access.Calls = append(access.Calls, unit.Call(call))
		}
		return access
	}
	write, other = side(r.Write, "one "), side(r.Other, "another ")
	if r.Between == concurrent.Tasks && !r.Repeated {
		write.Who, other.Who = inTask(r.Write, "a task"), inTask(r.Other, "a task beside it")
	}
	return write, other
}

func inTask(a concurrent.Access, words string) string {
	if a.Within == nil || !a.Within.Has("task", "taskloop", "target") {
		return "the code around the task"
	}
	return words
}

// reason returns the directive that lets the accesses overlap, and says how.
func (r *Race) reason() (*front.Directive, string) {
	switch {
	case r.Open != nil && r.Unscheduled:
		return r.Open, "nowait removes the barrier after this loop, and only schedule(static) on both loops keeps an iteration on one thread"
	case r.Open != nil && r.Open.Clause("nowait") != nil:
		return r.Open, "nowait removes the barrier at the end of this '" + r.Open.Name + "'"
	case r.Open != nil && r.Between == concurrent.Teams:
		return r.Open, fmt.Sprintf("the %ss do not wait for each other at the end of this '%s'", r.Member(), r.Open.Name)
	case r.Open != nil:
		return r.Open, "the other threads do not wait for this '" + r.Open.Name + "'"
	case r.Escapes:
		return r.Construct, "this task may outlive its parent, and taskwait and depend only order a task's own children"
	case r.Between == concurrent.Tasks:
		return r.Construct, "no depend clause, taskwait or taskgroup makes the other access wait for this task"
	case r.Cause == concurrent.UnorderedTasks && r.Write.Within != nil && r.Write.Within.Has("sections") && r.Write.Within == r.Other.Within:
		return r.Write.Within, "different threads run these sections at the same time"
	case r.Loop != nil && r.Between == concurrent.Lanes:
		return r.Loop, "this '" + r.Loop.Name + "' lets the iterations overlap"
	case r.Loop != nil:
		return r.Loop, fmt.Sprintf("this '%s' shares the iterations out among %ss", r.Loop.Name, r.Member())
	case r.Construct != nil:
		return r.Construct, fmt.Sprintf("the %ss of this '%s' run at the same time", r.Member(), r.Construct.Name)
	}
	return nil, ""
}

// Scratch says why the members should each have their own of the place.
func (r *Race) Scratch() string {
	switch member := r.Member(); {
	case r.Counter:
		return fmt.Sprintf("it counts an inner loop, but all %ss share it", member)
	case r.Redundant:
		return fmt.Sprintf("nothing shares the loop out, so every %s %s all the elements", member, Does(r.Write))
	case r.Temporary:
		return fmt.Sprintf("every %s uses it as scratch space, but they all share it", member)
	default:
		return fmt.Sprintf("it is shared, and every %s %s it", member, Does(r.Write))
	}
}

// Collision says which accesses of two iterations or members meet.
func (r *Race) Collision() string {
	one := "iteration"
	if r.Loop == nil {
		one = r.Member()
	}
	text := fmt.Sprintf("one %s %s the element that another %s as %s", one, Does(r.Write), Does(r.Other), r.text(r.Other.Expr))
	if r.Packed {
		text = "it shares a memory word with " + r.text(r.Other.Expr) + ", which another iteration " + Does(r.Other)
	} else if r.Repeated {
		text = "different " + one + "s " + Do(r.Write) + " the same element"
	}
	if r.Example != "" {
		text += ", such as at " + r.Example
	}
	return text
}
