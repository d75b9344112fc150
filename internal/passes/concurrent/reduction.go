package concurrent

import (
	"maps"
	"slices"

	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/spec/items"
)

// operator returns the reduction operator that all the events apply to the
// place of write, or "" if they do anything else with it.
func operator(write *event, events []*event) string {
	f := folder{reads: map[*ir.Instr]bool{}}
	events = slices.DeleteFunc(slices.Clone(events), func(e *event) bool { return e.place.key(false) != write.place.key(false) })
	for _, e := range events {
		if !e.Write {
			f.reads[e.source.Instr] = true
		}
	}
	op := ""
	for _, e := range events {
		if !e.Write {
			continue
		}
		next := f.fold(e.source)
		if next == "" || op != "" && next != op || e.Clause == nil && !e.source.Instr.Has(ir.Statement) {
			return ""
		}
		op = next
	}
	if slices.Contains(slices.Collect(maps.Values(f.reads)), true) {
		return ""
	}
	return op
}

// folder recognises the statements of a reduction, and strikes off the reads that belong to them.
type folder struct{ reads map[*ir.Instr]bool }

// take reports whether a value is the old one of the place.
func (f *folder) take(value *ir.Instr) bool {
	value = value.Bare()
	if _, found := f.reads[value]; found {
		f.reads[value] = false
		return true
	}
	return value.Op == ir.Load && value.Has(ir.Update)
}

// fold returns the operator of one write.
func (f *folder) fold(write *symex.Event) string {
	store := write.Instr
	if store.Clause != nil {
		return items.Operator(store.Clause)
	} else if store.Op != ir.Store {
		return ""
	} else if op := f.combination(store.Y); op != "" {
		return op
	}
	if g := write.Guard; g != nil && g.Instr != nil && g.Instr.Op == ir.If && len(g.Instr.Else) == 0 && onlyEffect(g.Instr.Body) == store {
		return f.extreme(g.Instr.X, store.Y)
	}
	return ""
}

// onlyEffect returns the one store of a list, if it is the last instruction.
func onlyEffect(list []*ir.Instr) *ir.Instr {
	i := slices.IndexFunc(list, func(in *ir.Instr) bool { return in.Op == ir.Store && !in.Has(ir.Quiet) || in.Op >= ir.If })
	if i < 0 || i != len(list)-1 {
		return nil
	}
	return list[i]
}

var reductionOperators = map[ir.Operator]string{ir.Add: "+", ir.Sub: "+", ir.Mul: "*", ir.And: "&", ir.Or: "|", ir.Xor: "^", ir.Min: "min", ir.Max: "max"}

// combination reads the right side of x = x + e, x = max(x, e), x = x && e or x = e > x ? e : x.
func (f *folder) combination(value *ir.Instr) string {
	switch in := value.Bare(); {
	case in.Op == ir.Binary:
		op := reductionOperators[ir.Operator(in.N)]
		if op != "" && (f.take(in.X) || ir.Operator(in.N) != ir.Sub && f.take(in.Y) || f.combination(in.X) == op) {
			return op
		}
	case in.Op != ir.If || in.Y == nil || in.Z == nil:
	case in.Z.Op == ir.Const && in.Z.N == 0 && (f.take(in.X) || f.take(in.Y)):
		return "&&"
	case in.Z.Op == ir.Const && in.Z.N == 1 && in.X.Op == ir.Not && (f.take(in.X.X) || f.take(in.Y)):
		return "||"
	case f.take(in.Z):
		return f.extreme(in.X, in.Y)
	case f.take(in.Y):
		return opposite(f.extreme(in.X, in.Z))
	}
	return ""
}

func opposite(extreme string) string { return map[string]string{"min": "max", "max": "min"}[extreme] }

// extreme reads "if (test) x = value", where test compares x with that value.
func (f *folder) extreme(test, value *ir.Instr) string {
	switch test = test.Bare(); {
	case test.Op == ir.Not:
		return opposite(f.extreme(test.X, value))
	case test.Op != ir.Binary || ir.Operator(test.N) != ir.Less:
	case ir.Same(test.X.Bare(), value.Bare()) && f.take(test.Y):
		return "min"
	case ir.Same(test.Y.Bare(), value.Bare()) && f.take(test.X):
		return "max"
	}
	return ""
}
