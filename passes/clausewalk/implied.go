package clausewalk

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// Action is something that a clause makes a construct do.
type Action string

// The actions, in the order in which they happen.
const (
	Evaluate  Action = "evaluates before the region"
	MakeCopy  Action = "makes a private copy of"
	CopyIn    Action = "copies in"
	Combine   Action = "combines the copies of"
	WriteBack Action = "writes back"
)

// Effect is one thing that a clause implies.
type Effect struct {
	Action Action
	Leaf   string     // the construct that does it
	Expr   front.Expr // what is evaluated, or the list item
	// How says for people what a copy starts from, how copies are combined, or
	// where a value comes from.
	How string
	// Func is the constructor or operator that is called, if that is known.
	Func *front.Func
	// Code is the initialiser or combiner, where a declare reduction directive gives one.
	Code front.Expr
}

// Leaves returns the leaves of d that a clause applies to, outermost first.
func Leaves(d *front.Directive, c *front.Clause) []string { return grammar.LeavesOf(d, c) }

// Implied returns what a clause of d makes each of its leaves do.
func Implied(u *front.Unit, d *front.Directive, c *front.Clause) []Effect {
	if c.Misplaced || d.Association > front.OnLoop {
		return nil
	}
	var effects []Effect
	for _, leaf := range Leaves(d, c) {
		for _, e := range evaluated(d, c) {
			effects = append(effects, Effect{Action: Evaluate, Leaf: leaf, Expr: e})
		}
		for _, item := range c.Items {
			if _, bad := item.(*front.BadExpr); bad {
				continue
			}
			for _, effect := range itemEffects(u, d, c, item) {
				effect.Leaf, effect.Expr = leaf, item
				effects = append(effects, effect)
			}
		}
	}
	return effects
}

// evaluated returns the expressions of c that get their value when the program runs.
func evaluated(d *front.Directive, c *front.Clause) (all []front.Expr) {
	spec := grammar.ClauseOf(d, c)
	demand := spec.Value
	for part := range Parts(c) {
		switch {
		case part.Depth == 0 && part.Kind == Modifier:
			if word := spec.Modifier(part.Word); word != nil {
				demand = word.Value
			}
		case part.Depth == 0:
			demand = spec.Value
		}
		switch _, open := part.Expr.(*front.Opaque); {
		case part.Expr == nil, open, demand&grammar.NeedConstant != 0, c.Modifier("sink") != nil, c.Name == "uses_allocators":
		case part.Kind == ListItem, part.Kind == Locator, part.Kind == EventHandle:
			all = appendSubscripts(all, part.Expr)
		default:
			all = append(all, part.Expr)
		}
	}
	return all
}

// appendSubscripts appends the expressions that say which part of a variable an item is.
func appendSubscripts(all []front.Expr, item front.Expr) []front.Expr {
	var own []front.Expr
	switch item := front.Unparen(item).(type) {
	case *front.Section:
		all, own = appendSubscripts(all, item.X), []front.Expr{item.Lower, item.Length, item.Stride}
	case *front.Index:
		all, own = appendSubscripts(all, item.X), []front.Expr{item.Index}
	case *front.Member:
		return appendSubscripts(all, item.X)
	case *front.Shape:
		return appendSubscripts(append(all, item.Dims...), item.X)
	}
	for _, e := range own {
		if e != nil {
			all = append(all, e)
		}
	}
	return all
}

func itemEffects(u *front.Unit, d *front.Directive, c *front.Clause, item front.Expr) []Effect {
	with := func(action Action, how string, which front.Special) Effect {
		return Effect{Action: action, How: how, Func: special(u, item.Type(), which)}
	}
	fresh := with(MakeCopy, "default-initialised", front.DefaultConstructor)
	if fresh.Func == nil && item.Type().Known() {
		fresh.How = "not initialised"
	}
	switch c.Name {
	case "private":
		return []Effect{fresh}
	case "firstprivate":
		return []Effect{with(MakeCopy, "initialised from the original", front.CopyConstructor)}
	case "lastprivate":
		back := with(WriteBack, "from the last iteration or section", front.CopyAssignment)
		if c.Modifier("conditional") != nil {
			back.How = "from the last iteration or section that assigns it"
		}
		if alsoFirstprivate(d, item) {
			return []Effect{back}
		}
		return []Effect{fresh, back}
	case "linear", "induction":
		return []Effect{{Action: MakeCopy, How: "the original, advanced by one step for each earlier iteration"},
			{Action: WriteBack, How: "from the last iteration"}}
	case "reduction", "task_reduction", "in_reduction":
		return reduction(u, c, item)
	case "copyprivate":
		return []Effect{with(WriteBack, "to the copies of the other threads", front.CopyAssignment)}
	}
	if d.Model == front.OpenMP && c.Name == "copyin" {
		return []Effect{with(CopyIn, "from the primary thread's copy", front.CopyAssignment)}
	}
	return transfers(d, c)
}

func alsoFirstprivate(d *front.Directive, item front.Expr) bool {
	for _, other := range items.Items(d, "firstprivate") {
		if v := front.VarOf(other); v != nil && v == front.VarOf(item) {
			return true
		}
	}
	return false
}

func special(u *front.Unit, t *front.Type, which front.Special) *front.Func {
	if t.Element().Kind != front.Record || u.Options.Language != front.CXX {
		return nil
	}
	if f := u.Special(t, which).Func; f != nil && !f.Trivial {
		return f
	}
	return nil
}

func transfers(d *front.Directive, c *front.Clause) (effects []Effect) {
	var in, out bool
	switch {
	case d.Name == "target update" || d.Name == "update":
		in, out = c.Name == "to" || c.Name == "device", c.Name == "from" || c.Name == "host" || c.Name == "self"
	case c.Name == "map" || d.Model == front.OpenACC:
		in, out = sharing.Transfers(d, c)
	}
	if in {
		effects = append(effects, Effect{Action: CopyIn, How: "to the device"})
	}
	if out {
		effects = append(effects, Effect{Action: WriteBack, How: "from the device"})
	}
	return effects
}

func reduction(u *front.Unit, c *front.Clause, item front.Expr) []Effect {
	name, t := items.Operator(c), item.Type().Element()
	start, combine := Effect{Action: MakeCopy}, Effect{Action: Combine}
	if declared, i := declaration(u, name, t, item.Pos()); declared != nil {
		start.How, combine.How = "initialised as an object with static storage is", "with the declared combiner"
		if start.Code = nth(declared.Clause("initializer"), i); start.Code != nil {
			start.How = "with the declared initialiser"
		}
		if combine.Code = nth(declared.Arg, i); combine.Code == nil {
			combine.Code = nth(declared.Clause("combiner"), i)
		}
		return []Effect{start, combine}
	}
	switch name {
	case "+", "-":
		start.How, name = "0", "+"
	case "|", "^", "||":
		start.How = "0"
	case "*", "&&":
		start.How = "1"
	case "&":
		start.How = "~0"
	case "min":
		start.How = "the type's largest value"
	case "max":
		start.How = "the type's least value"
	default:
		return []Effect{start, combine}
	}
	start.How, combine.How = "initialised to "+start.How, "with "+name
	if t.Kind == front.Record && u.Options.Language == front.CXX && name != "min" && name != "max" {
		start.How, start.Func = "default-initialised", special(u, t, front.DefaultConstructor)
		if combine.Func = u.Operator(front.Op(name)+"=", t, t).Func; combine.Func == nil {
			combine.Func = u.Operator(front.Op(name), t, t).Func
		}
	}
	return []Effect{start, combine}
}

// declaration returns the last declare reduction directive that serves a use, and the index of the type in it.
func declaration(u *front.Unit, name string, t *front.Type, at front.Pos) (found *front.Directive, index int) {
	for _, d := range u.Directives {
		if d.Name != "declare reduction" || d.Arg == nil || items.Operator(d.Arg) != name || !items.Visible(d, at) {
			continue
		}
		for i, declared := range d.Arg.Types {
			if t.Known() && declared.Known() && items.MayServe(declared, t) {
				found, index = d, i
			}
		}
	}
	return found, index
}

func nth(c *front.Clause, i int) front.Expr {
	if c == nil || i >= len(c.Args) {
		return nil
	}
	return c.Args[i]
}
