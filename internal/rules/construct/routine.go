package construct

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Routines maps functions and lambdas to their first OpenACC routine directive.
type Routines map[*front.Func]*front.Directive

// RoutinesOf finds the routines of a reading.
func RoutinesOf(u *front.Unit) Routines {
	routines := Routines{}
	add := func(object front.Object, d *front.Directive) {
		if f := Callable(object); f != nil && routines[f] == nil {
			routines[f] = d
		}
	}
	for _, d := range slices.Concat(u.Imported, u.Directives) {
		if d.Name != "routine" {
			continue
		}
		for _, object := range d.Decls {
			add(object, d)
		}
		if d.Arg == nil {
			continue
		}
		for _, item := range d.Arg.Items {
			switch item := item.(type) {
			case *front.Ident:
				add(item.Object, d)
			case *front.Member:
				add(item.Object, d)
			}
		}
	}
	return routines
}

// Of returns the routine directive of f or of its template, or nil.
func (r Routines) Of(f *front.Func) *front.Directive {
	if d := r[f]; d != nil || f == nil {
		return d
	}
	return r[f.Pattern]
}

// Callable returns the function that object is, or the lambda that it holds.
// Otherwise it returns nil.
func Callable(object front.Object) *front.Func {
	switch object := object.(type) {
	case *front.Func:
		return object
	case *front.Var:
		if t := object.Type.NonReference(); t.Kind == front.Record && t.Class.Lambda != nil {
			return t.Class.Lambda.Func
		}
		if lambda, ok := front.Written(object.Init).(*front.Lambda); ok {
			return lambda.Func
		}
	}
	return nil
}
