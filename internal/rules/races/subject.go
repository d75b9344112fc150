package races

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
)

func (r *Race) text(e front.Expr) string { return quoted(r.unit.Spelled(front.Unparen(e))) }

func quoted(text string) string {
	const longest = 60
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest-3]) + "..."
	}
	return "'" + text + "'"
}

// subject names the place.
func (r *Race) subject() string {
	switch passed := r.passedAs(); {
	case r.Write.Hidden:
		return "the hidden state of '" + r.Write.Library.Name + "'"
	case r.Whole && r.Var != nil && r.Var.Name != "" && r.Var.Kind != front.Field && r.Var.Type.NonReference().IsScalar():
		return "'" + r.Var.Name + "'"
	case passed != nil:
		return r.text(passed)
	case r.Write.Library != nil && (r.Write.Expr.Type().Kind == front.Pointer || !r.Write.Expr.LValue()):
		if address := addressed(r.Write.Expr); address != nil {
			return r.text(address)
		}
		return "what " + r.text(r.Write.Expr) + " points to"
	}
	return quoted(r.withObject(r.Write))
}

// passedAs returns the variable that the construct passes down to a callee's parameter, if all of that is
// written or it is scratch space. Otherwise it returns nil.
func (r *Race) passedAs() (passed front.Expr) {
	e := r.Write.Expr
	if element, is := front.Unparen(e).(*front.Index); is && r.Temporary {
		e = element.X
	} else if section, is := e.(*front.ArrayRef); is && r.Temporary {
		e = section.X
	}
	if pointee, is := front.Unparen(e).(*front.Unary); is && pointee.Op == "*" {
		e = pointee.X
	}
	for _, call := range slices.Backward(r.Write.Calls) {
		written, isCall := call.Node.(*front.Call)
		i := slices.Index(call.Func.Params, front.VarOf(e))
		if !isCall || i < 0 || i >= len(written.Args) || call.Func.Kind == front.LambdaBody {
			break
		}
		if e = cmp.Or(addressed(written.Args[i]), front.Uncast(written.Args[i])); front.VarOf(e) == nil {
			break
		}
		passed = e
	}
	return passed
}

// addressed returns the x of &x, or nil.
func addressed(e front.Expr) front.Expr {
	if address, is := front.Unparen(e).(*front.Unary); is && address.Op == "&" {
		return address.X
	}
	return nil
}

// withObject spells an access as the construct sees it: "sum" in a method that
// is called as total.add(x) is "total.sum".
func (r *Race) withObject(a concurrent.Access) string {
	e := front.Unparen(a.Expr)
	text := r.unit.Spelled(e)
	for _, call := range slices.Backward(a.Calls) {
		if call.Func.Kind == front.LambdaBody {
			continue
		}
		object, arrow := objectOf(call)
		if object == nil || !startsAtThis(e) {
			break
		}
		if e = front.Unparen(object); !isThis(e) {
			text = r.unit.Spelled(object) + map[bool]string{false: ".", true: "->"}[arrow] + strings.TrimPrefix(text, "this->")
		}
	}
	return text
}

// objectOf returns the object on which a method or a member operator is called, or nil.
func objectOf(call concurrent.Call) (object front.Expr, arrow bool) {
	if !call.Func.IsMethod() {
		return nil, false
	}
	switch call := call.Node.(type) {
	case *front.Call:
		if member, ok := front.Unparen(call.Fun).(*front.Member); ok && call.Fun.Type().Kind != front.Record {
			return member.X, member.Arrow
		}
		return call.Fun, false
	case *front.Binary:
		return call.X, false
	case *front.Unary:
		return call.X, false
	case *front.Index:
		return call.X, false
	}
	return nil, false
}

func isThis(e front.Expr) bool {
	_, ok := e.(*front.This)
	return ok
}

func startsAtThis(e front.Expr) bool {
	for {
		switch part := e.(type) {
		case *front.Member:
			e = part.X
		case *front.Index:
			e = part.X
		default:
			return isThis(e)
		}
	}
}
