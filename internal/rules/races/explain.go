package races

import (
	"fmt"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
)

// member names one of the things that run at the same time.
func (r *report) member() string {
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

func verb(a concurrent.Access) string {
	switch {
	case a.Update && a.Library == nil:
		return "updates"
	case a.Write:
		return "writes"
	}
	return "reads"
}

// explanation says what happens to the place.
func (r *report) explanation() string {
	member := r.member()
	switch r.Cause {
	case concurrent.MissingReduction:
		if r.Write.Clause != nil {
			return fmt.Sprintf("each %s adds the result of its own reduction to it, and the reduction does not span the %ss", member, member)
		}
		return fmt.Sprintf("every %s updates it, with no %s reduction or atomic", member, r.Operator)
	case concurrent.Dependence:
		return r.dependence()
	case concurrent.MissingBarrier:
		return fmt.Sprintf("one %s %s it while another may %s it, with no barrier in between", member, verb(r.Write), strings.TrimSuffix(verb(r.Other), "s"))
	case concurrent.UnorderedTasks:
		return r.tasks()
	case concurrent.PartlyProtected:
		return r.protection()
	case concurrent.StaticState:
		if r.Write.Hidden {
			return fmt.Sprintf("it is not thread-safe, and several %ss call it at once", member)
		}
		if r.Var == nil || r.Var.Automatic() {
			return fmt.Sprintf("every %s writes it through %s", member, name(r.Write.Calls[len(r.Write.Calls)-1].Func))
		}
		return fmt.Sprintf("it has static storage, and every %s writes it through %s", member, name(r.Write.Calls[len(r.Write.Calls)-1].Func))
	case concurrent.SharedContainer:
		if r.Packed {
			return fmt.Sprintf("a vector<bool> keeps neighbouring elements in one word, which several %ss write", member)
		} else if r.Repeated {
			return fmt.Sprintf("'%s' changes the container, and several %ss call it at once", r.Write.Library.Name, member)
		}
		return fmt.Sprintf("'%s' changes the container while another %s uses it", r.Write.Library.Name, member)
	}
	switch {
	case r.Counter:
		return fmt.Sprintf("it counts an inner loop, but all %ss share it", member)
	case r.Redundant:
		return fmt.Sprintf("nothing shares the loop out, so every %s %s all the elements", member, verb(r.Write))
	case r.Temporary:
		return fmt.Sprintf("every %s uses it as scratch space, but they all share it", member)
	}
	return fmt.Sprintf("it is shared, and every %s %s it", member, verb(r.Write))
}

func (r *report) dependence() string {
	var text string
	one := "iteration"
	if r.Loop == nil {
		one = r.member()
	}
	switch {
	case r.Packed:
		text = "it shares a memory word with " + r.text(r.Other.Expr) + ", which another iteration " + verb(r.Other)
	case r.Repeated:
		text = "different " + one + "s " + strings.TrimSuffix(verb(r.Write), "s") + " the same element"
	default:
		text = fmt.Sprintf("one %s %s the element that another %s as %s", one, verb(r.Write), verb(r.Other), r.text(r.Other.Expr))
	}
	if r.Example != "" {
		text += ", such as at " + r.Example
	}
	return text
}

// doer names the code that makes an access.
func doer(a concurrent.Access, article string) string {
	switch {
	case a.Within != nil && a.Within.Has("sections"):
		return article + " section"
	case a.Within != nil && a.Within.Has("task", "target", "taskloop"):
		return article + " task"
	}
	return "code outside it"
}

func (r *report) tasks() string {
	first, second := r.Write, r.Other
	if doer(first, "") == "code outside it" {
		first, second = second, first
	}
	if r.Repeated {
		return "several instances of a task " + strings.TrimSuffix(verb(first), "s") + " it, and nothing orders them"
	}
	return fmt.Sprintf("%s %s it while %s %s it, and nothing orders the two", doer(first, "a"), verb(first), doer(second, "another"), verb(second))
}

// shield names what protects an access, or is "".
func shield(a concurrent.Access) string {
	if a.Atomic {
		return "atomically"
	} else if len(a.Locks) == 0 {
		return ""
	}
	switch l := a.Locks[len(a.Locks)-1]; {
	case !l.Critical:
		return "under the lock '" + l.Name + "'"
	case l.Name == "":
		return "in the unnamed critical section"
	default:
		return "in the critical section '" + l.Name + "'"
	}
}

func (r *report) protection() string {
	mine, theirs := shield(r.Write), shield(r.Other)
	switch {
	case r.OwnLock:
		return fmt.Sprintf("it is written %s, but each %s has a lock of its own", mine, r.member())
	case mine == theirs && r.Between == concurrent.Teams:
		return fmt.Sprintf("it is written %s, which only keeps out the threads of the same team", mine)
	case mine == theirs:
		return fmt.Sprintf("it is written %s, which does not keep these %ss apart", mine, r.member())
	case mine == "":
		return fmt.Sprintf("this write has no protection, although another %s %s it %s", r.member(), verb(r.Other), theirs)
	case theirs == "":
		return fmt.Sprintf("it is written %s, but another %s %s it without protection", mine, r.member(), verb(r.Other))
	}
	return fmt.Sprintf("it is written %s, which does not keep out a %s that %s it %s", mine, r.member(), verb(r.Other), theirs)
}

func (r *report) doubt() string {
	switch r.Doubt {
	case concurrent.Indirect:
		return ", unless the indices never repeat"
	case concurrent.Guarded:
		return ", unless the conditions around it let only one through"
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

func (r *report) otherAccess() string {
	who := "another " + r.member()
	switch {
	case r.Cause == concurrent.Dependence && r.Loop != nil:
		who = "another iteration"
	case r.Between == concurrent.Tasks || r.Cause == concurrent.UnorderedTasks:
		who = "the other access"
	}
	if r.Other.Clause != nil {
		return fmt.Sprintf("%s %s it for this %s clause", who, verb(r.Other), r.Other.Clause.Name)
	}
	return fmt.Sprintf("%s %s it here", who, verb(r.Other))
}

// reason returns the directive that lets the accesses overlap, and says how.
func (r *report) reason() (*front.Directive, string) {
	switch {
	case r.Open != nil && r.Unscheduled:
		return r.Open, "nowait removes the barrier after this loop, and only schedule(static) on both loops keeps an iteration on one thread"
	case r.Open != nil && r.Open.Clause("nowait") != nil:
		return r.Open, "nowait removes the barrier at the end of this '" + r.Open.Name + "'"
	case r.Open != nil && r.Between == concurrent.Teams:
		return r.Open, fmt.Sprintf("the %ss do not wait for each other at the end of this '%s'", r.member(), r.Open.Name)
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
		return r.Loop, fmt.Sprintf("this '%s' shares the iterations out among %ss", r.Loop.Name, r.member())
	case r.Construct != nil:
		return r.Construct, fmt.Sprintf("the %ss of this '%s' run at the same time", r.member(), r.Construct.Name)
	}
	return nil, ""
}
