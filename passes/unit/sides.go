package unit

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Access is one side of a race.
type Access struct {
	Node front.Node
	// Who makes it, such as "thread 3", and Does says what, such as "writes".
	Who, Does string
	Calls     []Call // that lead to it, outermost first
}

// Call is a call on the way to an access.
type Call struct {
	front.Node
	Func *front.Func
}

// Between gives a race its two accesses, for the formats that show them side by side.
func (f *Finding) Between(one, other Access) *Finding {
	var sides []finding.Side
	for _, a := range [...]Access{one, other} {
		if a.Node == nil {
			return f
		}
		side := finding.Side{Position: f.place(a.Node.Pos()), Who: strings.Clone(a.Who), Does: a.Does}
		for _, call := range a.Calls {
			name := "a lambda"
			if call.Func.Kind != front.LambdaBody {
				name = strings.Clone(call.Func.Name)
			}
			if call.Node != nil && f.place(call.Pos()).Path != "" {
				side.Calls = append(side.Calls, finding.Call{Position: f.place(call.Pos()), Callee: name})
			}
		}
		if side.Path == "" {
			return f
		}
		if last := f.reading.Locate(a.Node.End()); last.Path == side.Path && last.Line == side.Line && last.Macro == "" {
			side.Length = last.Offset + last.Length - side.Offset
		}
		sides = append(sides, side)
	}
	f.data.Sides = sides
	return f
}
