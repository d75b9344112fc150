package sharing

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Declaration is what one declarative directive says about a variable or function.
type Declaration struct {
	Directive *front.Directive
	// Clause lists the object. It is the directive's Arg for a list after the
	// name, and nil where the directive stands before or around the declaration.
	Clause *front.Clause
	Item   front.Expr // nil if Clause is
}

// Declarations returns the threadprivate, groupprivate, declare target, OpenACC
// declare and routine directives that apply to an object, in source order. An
// instance of a function template has those of the template too.
func (t *Table) Declarations(object front.Object) []Declaration {
	own := t.declared[object]
	if f, ok := object.(*front.Func); ok && f.Pattern != nil && len(own) == 0 {
		return t.declared[f.Pattern]
	}
	return own
}

// Threadprivate returns the directive that makes v threadprivate, or nil.
func (t *Table) Threadprivate(v *front.Var) *front.Directive {
	for _, declaration := range t.declared[v] {
		if declaration.Directive.Name == "threadprivate" {
			return declaration.Directive
		}
	}
	return nil
}

// DeviceDeclaration returns the first declare target, OpenACC declare or
// routine directive that applies to an object, or nil.
func (t *Table) DeviceDeclaration(object front.Object) *Declaration {
	all := t.Declarations(object)
	for i := range all {
		if name := all[i].Directive.Name; name != "threadprivate" && name != "groupprivate" {
			return &all[i]
		}
	}
	return nil
}

func declarations(u *front.Unit) map[front.Object][]Declaration {
	declared := map[front.Object][]Declaration{}
	for _, d := range slices.Concat(u.Imported, u.Directives) {
		switch d.Name {
		case "threadprivate", "groupprivate", "declare target", "begin declare target", "declare", "routine":
		default:
			continue
		}
		for _, object := range d.Decls {
			declared[object] = append(declared[object], Declaration{Directive: d})
		}
		for _, c := range append([]*front.Clause{d.Arg}, d.Clauses...) {
			if c == nil || c.Misplaced || d.Name == "routine" && c != d.Arg {
				continue
			}
			for _, item := range c.Items {
				for _, object := range append(named(item), declaredLater(u, d, item)...) {
					declared[object] = append(declared[object], Declaration{d, c, item})
				}
			}
		}
	}
	return declared
}

// declaredLater returns what a name stands for that only a missing header declares
// before the directive, as in: #include <lost.h>, routine(f), void f() {}.
func declaredLater(u *front.Unit, d *front.Directive, item front.Expr) (objects []front.Object) {
	name, ok := item.(*front.Ident)
	if !ok || name.Object != nil || name.Overloads != nil {
		return nil
	}
	for _, f := range u.Funcs {
		if f.Name == name.Name && (f.Parent == nil || f.Parent == d.Parent) {
			objects = append(objects, f)
		}
	}
	for _, v := range u.Vars {
		if v.Name == name.Name && v.Kind != front.Local && (v.Parent == nil || v.Parent == d.Parent) {
			objects = append(objects, v)
		}
	}
	return objects
}

func named(item front.Expr) (objects []front.Object) {
	for _, v := range Variables(item) {
		objects = append(objects, v)
	}
	if objects != nil {
		return objects
	}
	switch e := front.Unparen(item).(type) {
	case *front.Member:
		if e.Object != nil {
			return []front.Object{e.Object}
		}
	case *front.Ident:
		if e.Object != nil {
			return []front.Object{e.Object}
		}
		objects = make([]front.Object, len(e.Overloads))
		for i, f := range e.Overloads {
			objects[i] = f
		}
		return objects
	}
	return nil
}
