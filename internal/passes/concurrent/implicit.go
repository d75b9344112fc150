package concurrent

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// habit is the number of a file's constructs from which a missing clause is its author's style, and no slip.
const habit = 3

// forgiveImplicitClauses lowers the races that nvfortran removes by supplying a clause: a reduction of a scalar,
// or a private copy of a pointer or a small structure. Without the clause such a loop loses nearly all its
// updates in every run, so a file that has many has been run with a compiler that supplies it.
func forgiveImplicitClauses(u *front.Unit, races []Race) {
	constructs := map[*front.Directive]bool{}
	for i := range races {
		if isSuppliedReduction(&races[i]) {
			constructs[races[i].Loop] = true
		}
	}
	relies := len(constructs) >= habit || u.Options.Compiler == front.NVHPC || u.Options.GPU == front.CUDA || u.ImportsCUDA
	for i := range races {
		if r := &races[i]; relies && isSuppliedReduction(r) || isSuppliedPrivate(r) {
			r.Doubt = Forgiven
		}
	}
}

func isDirected(r *Race) bool {
	return r.Doubt == Certain && r.Var != nil && r.Loop != nil && r.Loop.Model == front.OpenACC && len(r.Write.Calls) == 0
}

func isSuppliedReduction(r *Race) bool {
	return isDirected(r) && r.Cause == MissingReduction && r.Var.Type.IsArithmetic()
}

func isSuppliedPrivate(r *Race) bool {
	if !isDirected(r) || r.Cause != SharedScratch || !r.Temporary || !r.Var.Automatic() {
		return false
	}
	t := r.Var.Type
	return t.IsScalar() && r.Var.Has(front.IsPointer) ||
		t.Kind == front.Record && (r.Var.Has(front.IsPointer) || !slices.ContainsFunc(t.Class.Fields, func(field *front.Var) bool { return !field.Type.IsArithmetic() }))
}
