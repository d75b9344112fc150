package parse

import "github.com/hpcvet/hpcvet/front"

// A friend that a class defines is only found through arguments that involve the
// class. Without that rule, every << would try the operator of every instance of a template.

// involved holds the classes whose friends a call may find.
type involved struct {
	classes map[*front.Class]bool
	any     bool // an argument may involve more than is known
}

func (r *request) involves(class *front.Class) bool {
	if r.involved == nil {
		r.involved = &involved{classes: map[*front.Class]bool{}}
		for _, arg := range r.args {
			r.involved.addType(arg.Type(), true)
		}
	}
	return r.involved.any || r.involved.classes[class]
}

func (in *involved) addType(t *front.Type, withArguments bool) {
	for t.Elem != nil && t.Kind != front.Function {
		t = t.Elem
	}
	switch {
	case !t.Known():
		in.any = true
	case t.Kind == front.Function:
		for _, part := range append([]*front.Type{t.Elem}, t.Params...) {
			in.addType(part, false)
		}
	case t.Kind == front.Enumeration:
		in.classes[t.Enum.Class()] = true
	case t.Kind == front.Record:
		in.classes[t.Class], in.classes[t.Class.Class()] = true, true
		in.any = in.any || classOf(t.Class).unknownBase && !t.Class.Model
		for _, base := range allBases(t.Class) {
			in.classes[base] = true
		}
		for _, arg := range t.Class.TemplateArgs {
			if arg.Type != nil && withArguments {
				in.addType(arg.Type, false)
			}
		}
	}
}
