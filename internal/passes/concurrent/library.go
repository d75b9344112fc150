package concurrent

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/affine"
	"github.com/hpcvet/hpcvet/internal/passes/access"
)

// library walks a call of a function that a model header declares.
func (w *walker) library(c *invocation) value {
	f := c.fn
	if v, done := w.runtimeCall(c); done {
		return v
	} else if w.lockCall(c) {
		return w.unknown()
	} else if v, done := w.pureCall(c); done {
		return v
	} else if access.IsAccessor(f) && c.object != nil {
		return w.part(c)
	}
	atomic, io := f.Attr("hpcvet::atomic") != nil, f.Attr("hpcvet::io") != nil
	repeatable := !atomic && !io && f.Attr("hpcvet::allocates") == nil && len(c.args) > 0
	if f.Attr("hpcvet::state") != nil {
		repeatable = false
		w.record(w.hiddenState(f), Access{Expr: c.expr, Write: true, Update: true, By: c.expr, Library: f, Hidden: true})
	}
	if io || strings.HasPrefix(f.Name, "operator<<") {
		w.useStream(c)
	}
	var inputs []value
	for i, v := range c.values {
		if !c.byReference(i) && !isPointer(c.args[i].Type()) {
			inputs = append(inputs, v)
		} else if read, changed := w.libraryArgument(c, i, atomic, io); changed {
			repeatable = false
		} else {
			inputs = append(inputs, read)
		}
	}
	if c.object != nil && !io && !isStateless(f.Class()) {
		return w.method(c, atomic, inputs)
	}
	switch {
	case atomic:
		return value{n: w.symbol("?", origin{in: w.scope, synced: true})}
	case repeatable && !f.Type.Elem.IsReference() && f.Type.Elem.Kind != front.Pointer:
		return value{n: w.named(f.Name, origin{}, inputs...)}
	}
	return w.unknown()
}

// libraryArgument accounts for what a library function does through a pointer or reference.
func (w *walker) libraryArgument(c *invocation, i int, atomic, io bool) (read value, changed bool) {
	p, kind, arg := w.deref(c.values[i]), access.OfArgument(c.fn, i), c.args[i]
	t := arg.Type()
	if !c.byReference(i) && t.Elem != nil {
		t = t.Elem
	}
	// A handle such as a FILE is the library's to protect.
	handle := t.Kind == front.Function || t.Kind == front.Record && t.Class.Model && (io || !c.byReference(i)) && !isPointer(t)
	switch {
	case access.IsAccessor(c.fn) || t.IsConst():
		kind = access.Read
	case forwards(c.fn, i):
		kind = access.Escape
	case i == 0 && !c.byReference(i) && rearranges(c.fn):
		kind = access.Write
	}
	switch {
	case handle:
		return w.unknown(), true
	case kind == access.Read:
		w.record(p, Access{Expr: arg, By: c.expr, Library: c.fn, Atomic: atomic})
		return w.load(p, t), false
	case kind == access.Write && (c.byReference(i) || c.fn.Pattern == nil && c.object == nil || i == 0 && rearranges(c.fn) || atomic) &&
		(c.fn.Class() == nil || c.fn.Class().Name != "function"):
		w.record(p, Access{Expr: arg, Write: true, Update: true, By: c.expr, Library: c.fn, Atomic: atomic})
	}
	w.store(p, value{n: w.symbol("?", origin{in: w.scope, synced: atomic})})
	return value{}, true
}

// useStream records a write to a file or string stream. Only the standard streams may be shared.
func (w *walker) useStream(c *invocation) {
	stream, at := c.object, c.this
	if stream == nil && c.byReference(0) && len(c.args) > 0 {
		stream, at = c.args[0], c.values[0]
	}
	if stream == nil || stream.Type().Kind != front.Record || c.fn.Type.Qual&front.Const != 0 {
		return
	}
	if class := stream.Type().Class; class.Model && (strings.HasSuffix(class.Name, "fstream") || strings.HasSuffix(class.Name, "stringstream")) {
		w.record(w.deref(at), Access{Expr: stream, Write: true, Update: true, By: c.expr, Library: c.fn})
	}
}

// forwards reports whether f only passes argument i on, as make_unique does.
func forwards(f *front.Func, i int) bool {
	if f.Pattern == nil || len(f.Pattern.Params) == 0 {
		return false
	}
	return f.Pattern.Params[min(i, len(f.Pattern.Params)-1)].Type.Kind == front.RValueRef
}

// rearranges reports whether f is an algorithm that writes the range that it is given.
func rearranges(f *front.Func) bool {
	switch f.Name {
	case "sort", "stable_sort", "partial_sort", "nth_element", "reverse", "rotate", "shuffle", "fill", "fill_n", "iota", "generate":
		return true
	}
	return false
}

// isStateless reports whether the methods of a library class leave its objects as they are in practice.
func isStateless(c *front.Class) bool {
	return c == nil || c.Name == "random_device" || strings.HasSuffix(c.Name, "_distribution") && c.Name != "normal_distribution"
}

// hiddenState returns the static memory that a group of C library functions shares.
func (w *walker) hiddenState(f *front.Func) place {
	group := f.Name
	switch {
	case strings.HasSuffix(group, "48"):
		group = "drand48"
	case strings.Contains(group, "rand"):
		group = "rand"
	case strings.HasSuffix(group, "time"):
		group = "time"
	case strings.HasSuffix(group, "env"):
		group = "env"
	}
	return w.deref(value{n: w.named("the state of "+group, origin{})})
}

func (w *walker) method(c *invocation, atomic bool, inputs []value) value {
	p, f := w.deref(c.this), c.fn
	if f.Type.Qual&front.Const != 0 {
		if w.isContainer(f.Class()) {
			w.record(p.then(step{kind: shapeStep}), Access{Expr: c.object, By: c.expr, Library: f})
		} else {
			w.record(p, Access{Expr: c.object, By: c.expr, Library: f, Atomic: atomic})
		}
		switch {
		case atomic:
			return value{n: w.symbol("?", origin{in: w.scope, synced: true})}
		case f.Name == "size" || f.Name == "length":
			return w.size(p)
		case f.Name == "empty":
			return w.boolean(affine.Compare(w.size(p).n, "==", nil))
		case f.Type.Elem.IsReference() || f.Type.Elem.Kind == front.Pointer:
			return w.unknown()
		}
		answer := w.mix(append(inputs, w.size(p))...)
		if f.Name == "count" || f.Name == "contains" {
			w.lookups[answer.n.Symbol()] = p.object
		}
		return answer
	}
	// Looking up a key that a test has just found inserts nothing.
	if f.Name == "operator[]" && c.onlyRead && p.object != nil && w.guards.since(nil).Any(func(s *affine.Symbol) bool { return w.lookups[s] == p.object }) {
		w.record(p.then(step{kind: shapeStep}), Access{Expr: c.object, By: c.expr, Library: f})
		return w.unknown()
	}
	w.record(p, Access{Expr: c.object, Write: true, Update: f.Name != "operator=", By: c.expr, Library: f, Atomic: atomic,
		Container: w.isContainer(f.Class()), LooksUp: f.Name == "operator[]" && c.onlyRead})
	w.store(p.then(step{kind: shapeStep}), w.unknown())
	return value{n: w.symbol("?", origin{in: w.scope, synced: atomic})}
}

// isContainer reports whether a library class holds a number of elements.
func (w *walker) isContainer(c *front.Class) bool {
	return c != nil && len(w.unit.Methods(&front.Type{Kind: front.Record, Class: c}, "size")) > 0
}

func (w *walker) size(container place) value {
	return w.load(container.then(step{kind: shapeStep}), front.Basic(front.ULong))
}

// part returns the element or elements that an accessor gives out.
func (w *walker) part(c *invocation) value {
	p, class := w.deref(c.this), c.fn.Class()
	if class == nil || !w.isContainer(class) && !strings.HasSuffix(class.Name, "_ptr") ||
		!c.fn.Type.Elem.IsReference() && !isPointer(c.fn.Type.Elem) {
		return w.unknown()
	}
	w.record(p.then(step{kind: shapeStep}), Access{Expr: c.object, By: c.expr, Library: c.fn})
	element := step{kind: indexStep}
	element.packed = class.Name == "vector" && len(class.TemplateArgs) > 0 &&
		class.TemplateArgs[0].Type != nil && class.TemplateArgs[0].Type.Kind == front.Bool
	switch c.fn.Name {
	case "operator[]", "at":
		if len(c.values) != 1 {
			return w.unknown()
		}
		element.index = w.number(w.argument(c, 0))
	case "end", "cend":
		element.index = w.size(p).n
	case "back":
		element.index = w.size(p).n.Plus(-1)
	case "front", "top", "data", "begin", "cbegin", "get", "c_str", "operator*", "operator->":
	default:
		return w.unknown()
	}
	if strings.HasSuffix(class.Name, "_ptr") || strings.HasSuffix(class.Name, "span") || strings.HasSuffix(class.Name, "_view") {
		// The elements are not a part of the object, which only points to them.
		return w.pointerTo(w.deref(w.load(p.then(step{kind: shapeStep}), front.PointerTo(front.Basic(front.Void)))).moved(element.index))
	}
	return w.pointerTo(p.then(element))
}

// argument reads the value of an argument, also if it is passed by reference.
func (w *walker) argument(c *invocation, i int) value {
	if c.byReference(i) {
		return w.read(w.deref(c.values[i]), c.args[i])
	}
	return c.values[i]
}

// pureCall works out the library functions whose result says something about subscripts.
func (w *walker) pureCall(c *invocation) (value, bool) {
	if c.object != nil || len(c.args) == 0 {
		return value{}, false
	}
	result := c.fn.Type.Elem.NonReference()
	switch name := c.fn.Name; {
	case name == "__builtin_expect" || name == "__builtin_assume_aligned" || strings.HasSuffix(name, "addressof"),
		(name == "move" || name == "forward") && len(c.args) == 1:
		return c.values[0], true
	case (name == "min" || name == "max") && len(c.args) == 2 && result.IsArithmetic():
		x, y := w.argument(c, 0), w.argument(c, 1)
		v := w.mix(x, y)
		if result.IsInteger() {
			v.n = w.tagged(w.space.Apply(front.Op(name), w.number(x), w.number(y)), x.n, y.n)
		}
		if c.fn.Type.Elem.IsReference() {
			temporary := place{object: w.newObject(c.fn.Params[0], w.scope)}
			w.store(temporary, v)
			v = w.pointerTo(temporary)
		}
		return v, true
	case name == "swap" && len(c.args) == 2 && c.byReference(0) && c.args[0].Type().IsScalar():
		x, y := w.argument(c, 0), w.argument(c, 1)
		for i, v := range []value{y, x} {
			w.record(w.deref(c.values[i]), Access{Expr: c.args[i], Write: true, Update: true, By: c.expr, Library: c.fn})
			w.store(w.deref(c.values[i]), v)
		}
		return value{}, true
	case strings.HasSuffix(name, "abs") && result.IsInteger() && c.args[0].Type().IsInteger():
		x := w.number(w.argument(c, 0))
		return value{n: w.tagged(w.space.Apply("max", x, x.Scale(-1)), x)}, true
	}
	return value{}, false
}

// runtimeCall answers the OpenMP library's questions about threads and teams.
func (w *walker) runtimeCall(c *invocation) (value, bool) {
	level := w.scope.team
	switch c.fn.Name {
	case "omp_get_team_num", "omp_get_num_teams":
		level = w.scope.league
	case "omp_get_thread_num", "omp_get_num_threads":
	case "omp_get_max_threads", "omp_get_num_procs", "omp_get_thread_limit", "omp_is_initial_device",
		"omp_get_num_devices", "omp_get_default_device", "omp_get_initial_device":
		if c.fn.Name == "omp_get_max_threads" && w.threads != nil {
			return value{n: w.threads}, true
		}
		return value{n: w.named(c.fn.Name, origin{})}, true
	case "omp_set_num_threads":
		if len(c.values) == 1 && w.scope.concurrent == nil {
			w.threads = w.number(c.values[0])
		}
		return value{}, true
	default:
		return value{}, false
	}
	counts := strings.Contains(c.fn.Name, "_num_")
	switch {
	case level == nil && !counts && w.scope.generator.kind == taskScope:
	case level == nil:
		return value{n: w.named(c.fn.Name, origin{})}, true
	case counts:
		return value{n: level.size}, true
	case level.kind == leagueScope || w.scope.generator == level && !w.inTaskloop():
		return value{n: level.counters[0]}, true
	}
	return value{n: w.symbol("thread", origin{in: w.scope, equality: true})}, true
}

func (w *walker) inTaskloop() bool {
	for s := w.scope; s != nil && s != w.scope.team; s = s.parent {
		if s.tasks {
			return true
		}
	}
	return false
}
