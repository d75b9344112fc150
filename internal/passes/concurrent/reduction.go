package concurrent

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// operator returns the reduction operator that all the events apply to the
// place of write, or "" if they do anything else with it.
func (w *walker) operator(write *event, events []*event) string {
	f := folder{reads: map[front.Expr]bool{}, unit: w.unit}
	events = slices.DeleteFunc(slices.Clone(events), func(e *event) bool { return e.place.key(false) != write.place.key(false) })
	for _, e := range events {
		if !e.Write {
			f.reads[front.Unparen(e.Expr)] = true
		}
	}
	op := ""
	for _, e := range events {
		if !e.Write {
			continue
		}
		next := f.fold(e, w.tests[e.By])
		if next == "" || op != "" && next != op || e.Clause == nil && !e.statement {
			return ""
		}
		op = next
	}
	if len(f.reads) > 0 {
		return ""
	}
	return op
}

// folder recognises the statements of a reduction, and strikes off the reads that belong to them.
type folder struct {
	unit  *front.Unit
	reads map[front.Expr]bool
}

func (f *folder) take(e front.Expr) bool {
	e = bare(e)
	found := f.reads[e]
	delete(f.reads, e)
	return found
}

// bare returns e without parentheses and casts.
func bare(e front.Expr) front.Expr {
	for {
		cast, ok := front.Unparen(e).(*front.Cast)
		if !ok {
			return front.Unparen(e)
		}
		e = cast.X
	}
}

func reductionOperator(op front.Op) string {
	switch op {
	case "+", "-", "++", "--":
		return "+"
	case "*", "&", "|", "^", "&&", "||":
		return string(op)
	}
	return ""
}

// fold returns the operator of one write. test is the condition of an if around just that.
func (f *folder) fold(write *event, test front.Expr) string {
	if write.Clause != nil {
		if op := write.Clause.WithRole(front.RoleOperator); op != nil {
			return op.Name
		}
		return ""
	}
	switch by := write.By.(type) {
	case *front.Unary:
		return reductionOperator(by.Op)
	case *front.Binary:
		if by.Op != "=" {
			return reductionOperator(by.Op[:len(by.Op)-1])
		} else if op := f.combination(by.Y); op != "" {
			return op
		} else if test != nil {
			return f.extreme(test, by.Y)
		}
	}
	return ""
}

// combination reads the right side of x = x + e, x = max(x, e) or x = e > x ? e : x.
func (f *folder) combination(e front.Expr) string {
	switch e := bare(e).(type) {
	case *front.Binary:
		op := reductionOperator(e.Op)
		if op != "" && (f.take(e.X) || e.Op != "-" && f.take(e.Y) || f.combination(e.X) == op) {
			return op
		}
	case *front.Call:
		if e.Func == nil || !e.Func.Model || len(e.Args) != 2 {
			break
		}
		name := strings.TrimPrefix(strings.TrimRight(e.Func.Name, "fl"), "f")
		if (name == "min" || name == "max") && (f.take(e.Args[0]) || f.take(e.Args[1])) {
			return name
		}
	case *front.Conditional:
		if e.Then != nil && f.take(e.Else) {
			return f.extreme(e.Cond, e.Then)
		} else if e.Then != nil && f.take(e.Then) {
			return map[string]string{"min": "max", "max": "min"}[f.extreme(e.Cond, e.Else)]
		}
	}
	return ""
}

// extreme reads "if (test) x = value", where test compares x with that value.
func (f *folder) extreme(test, value front.Expr) string {
	compare, ok := bare(test).(*front.Binary)
	if !ok || !compare.Op.Compares() || compare.Op == "==" || compare.Op == "!=" {
		return ""
	}
	same := func(e front.Expr) bool { return f.unit.Text(bare(e)) == f.unit.Text(bare(value)) }
	greater := compare.Op[0] == '>'
	switch {
	case same(compare.X) && f.take(compare.Y):
		return pick(greater, "max", "min")
	case same(compare.Y) && f.take(compare.X):
		return pick(greater, "min", "max")
	}
	return ""
}
