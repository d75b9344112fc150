package sharing

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/regions"
)

const (
	whySequential = "the counter of a do loop in the construct"
	whyAssociated = "a name for its selector"
)

// Variables returns the Base of a list item, or the members of a common block.
func Variables(item front.Expr) []*front.Var {
	if v := Base(item); v != nil {
		return []*front.Var{v}
	}
	if name, ok := item.(*front.Ident); ok {
		if block, ok := name.Object.(*front.CommonBlock); ok {
			return block.Members
		}
	}
	return nil
}

func isAssociateName(v *front.Var) bool { return v.Fortran != nil && v.Fortran.Selector != nil }

// ownsCounters reports whether the counters of sequential loops are private to a leaf.
func ownsCounters(model front.Model, leaf string) bool {
	if model == front.OpenACC {
		return leaf == "parallel" || leaf == "serial" || leaf == "kernels" || leaf == "loop"
	}
	return leaf == "parallel" || leaf == "teams" || leaf == "task" || leaf == "taskloop" || leaf == "target"
}

func (t *Table) predeterminedInFortran(r *regions.Region, leaf int, v *front.Var) (Sharing, bool) {
	d := r.Directive
	owns := func(leaf string) bool { return ownsCounters(d.Model, leaf) }
	if v.Fortran == nil || !owns(d.Leaves[leaf]) {
		return Sharing{}, false
	}
	s := Sharing{Attribute: Shared, Reason: Predetermined}
	switch {
	case t.counts(r, v):
		// In a combined construct, the outer leaves never see it.
		s.Attribute, s.Why = Private, whySequential
	case d.Leaves[leaf] == "target":
		return Sharing{}, false
	case v.Type.HasForm(front.AssumedSize):
		s.Why = "an assumed-size array"
	case isAssociateName(v):
		s.Why = whyAssociated
	case v.Fortran.CrayPointer != nil:
		s.Why = "a Cray pointee, which goes with its pointer"
	default:
		return Sharing{}, false
	}
	return s, true
}

// counts reports whether v counts a sequential Fortran loop, of which r is the
// innermost construct that makes such counters private.
func (t *Table) counts(r *regions.Region, v *front.Var) bool {
	if v.Fortran == nil {
		return false
	}
	counters, known := t.counters[r]
	if !known {
		if counters = map[*front.Var]bool{}; t.counters == nil {
			t.counters = map[*regions.Region]map[*front.Var]bool{}
		}
		t.findCounters(r, counters)
		t.counters[r] = counters
	}
	return counters[v]
}

func (t *Table) findCounters(r *regions.Region, counters map[*front.Var]bool) {
	divided := map[front.Node]bool{}
	note := func(nest *regions.Nest) {
		for i := 0; nest != nil && i < len(nest.Loops); i++ {
			divided[nest.Loops[i].Stmt] = true
		}
	}
	note(r.Nest)
	front.Inspect(r.Directive.Body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Directive:
			if inner := t.tree.Region(n); inner != nil {
				note(inner.Nest)
			}
			return !slices.ContainsFunc(n.Leaves, func(leaf string) bool { return ownsCounters(n.Model, leaf) })
		case *front.DoLoop:
			if !divided[n] {
				counters[front.VarOf(n.Control.Counter)] = true
			}
		case *front.ImpliedDo:
			counters[front.VarOf(n.Control.Counter)] = true
		case *front.Assign, *front.ExprStmt:
			return false
		}
		return true
	})
}

// asksOnlyOfType reports whether a Fortran call is an inquiry that the declaration of its argument answers.
func asksOnlyOfType(call *front.Call) bool {
	if !call.Func.Has(front.Intrinsic) || len(call.Args) == 0 {
		return false
	}
	switch t := call.Args[0].Type(); call.Func.Name {
	case "kind", "epsilon", "huge", "tiny", "digits", "precision", "radix", "range", "bit_size", "maxexponent", "minexponent":
		return true
	case "size", "shape", "lbound", "ubound":
		return t.HasForm(front.ExplicitShape) && t.Len != front.VariableLength
	}
	return false
}
