package buildir

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
)

// names chooses one object for each global and class that several readings declare:
// that of the unit itself, or else the first that is met.
type names struct {
	unit    *front.Unit
	byKey   map[string]front.Object
	objects map[front.Object]front.Object
	types   map[*front.Type]*front.Type
}

func newNames(u *front.Unit) names {
	n := names{u, map[string]front.Object{}, map[front.Object]front.Object{}, map[*front.Type]*front.Type{}}
	for _, v := range u.Vars {
		n.variable(v)
	}
	for _, class := range u.Classes {
		if !class.Templated && class.TemplateArgs == nil {
			n.class(class)
		}
	}
	return n
}

// chosen returns the object for a key. Two objects of one reading stay two, whatever their names.
func chosen[T front.Object](n *names, key string, object T) T {
	first, known := n.byKey[key].(T)
	if key != "" && !known {
		n.byKey[key] = object
	}
	pos := object.Declared().Pos
	if !known || first.Declared().Pos.Tag() == pos.Tag() && n.unit.Options.Language != front.Fortran {
		first = object
	}
	n.objects[object] = first
	return first
}

func (n *names) variable(v *front.Var) *front.Var {
	if known, ok := n.objects[v]; ok {
		return known.(*front.Var)
	}
	switch class := v.Class(); {
	case v.Kind == front.Field && class != nil:
		if i, same := slices.Index(class.Fields, v), n.class(class); 0 <= i && i < len(same.Fields) {
			return same.Fields[i]
		}
	case v.Kind == front.Global || v.Kind == front.StaticMember:
		return chosen(n, linkname.Storage(n.unit.Home(v.Pos), v), v)
	}
	return v
}

func (n *names) class(class *front.Class) *front.Class {
	if known, ok := n.objects[class]; ok {
		return known.(*front.Class)
	} else if !class.Defined {
		return class
	}
	same := chosen(n, n.classKey(class), class)
	if same == class { // and so are its parts, unless another came first
		for _, base := range class.Bases {
			n.typeOf(base.Type)
		}
		for _, field := range class.Fields {
			n.typeOf(field.Type)
		}
	}
	return same
}

// classKey has the fields in it, since two C files may each have a struct of one name.
func (n *names) classKey(class *front.Class) string {
	if class.Lambda != nil || class.Func() != nil {
		return ""
	}
	var key strings.Builder
	key.WriteString("class " + class.QualifiedName())
	if class.Name == "" { // typedef struct { ... } grid;
		if at := n.unit.Locate(class.Pos); at.Origin != front.MainFile {
			fmt.Fprint(&key, at.Position)
		}
	}
	for _, field := range class.Fields {
		key.WriteString(";" + field.Name)
		if t := field.Type.Element(); t.IsArithmetic() { // C and C++ spell the others differently
			fmt.Fprint(&key, " ", t.Kind, field.Type.Len)
		}
	}
	return key.String()
}

// typeOf returns t, made of the chosen classes. t may be nil.
func (n *names) typeOf(t *front.Type) *front.Type {
	if t == nil || t.Class == nil && t.Elem == nil {
		return t
	}
	same := n.types[t]
	if same == nil {
		changed := *t
		if changed.Elem = n.typeOf(t.Elem); t.Class != nil {
			changed.Class = n.class(t.Class)
		}
		if same = t; changed.Elem != t.Elem || changed.Class != t.Class {
			changed.Impl, same = nil, &changed
		}
		n.types[t] = same
	}
	return same
}
