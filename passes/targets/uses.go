package targets

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
)

// UseKind says how a function is used.
type UseKind uint8

const (
	Call    UseKind = iota // by a call, an operator, a conversion, a construction, new or delete
	Launch                 // by <<<...>>>
	Address                // by its name, without a call
	Destroy                // as the destructor of a variable or temporary
	Part                   // by a special member, for a base or field
	Virtual                // by a constructor, whose object can then call it
)

// Use is one use of a function.
type Use struct {
	From *front.Func // nil in the initialiser of Global
	// Global is the variable whose initialiser holds the use, if From is nil.
	Global *front.Var
	Func   *front.Func
	Kind   UseKind
	Pos    front.Pos
	Node   front.Node // nil for a Part or Virtual
	// Default is the parameter or field whose default holds the use. Pos is then
	// the call or constructor that relies on the default, and Node is inside it.
	Default *front.Var
}

// body is what one walk over a function finds.
type body struct {
	uses     []Use
	launches []*front.Call
	locals   []*front.Var // those in the GPU's memory
}

// collector lists the uses in one function or initialiser.
type collector struct {
	unit *front.Unit
	base Use // what all uses share
	body
	callee front.Node // the name of the call that is being entered
	// placed is an expression that makes its object where no temporary is needed.
	placed front.Node
	depth  int // of defaults within defaults
}

const maxDefaultDepth = 8

func bodyOf(u *front.Unit, fn *front.Func) body {
	c := collector{unit: u, base: Use{From: fn}}
	for _, init := range fn.Inits {
		c.placed = init.Init
		if init.Field != nil && init.Init == init.Field.Init {
			c.inDefault(init.Field, definitionPos(fn))
		} else {
			spaces.Inspect(c.unit, init.Init, c.visit)
		}
	}
	spaces.Inspect(c.unit, fn.Body, c.visit)
	if fn.Kind != front.Constructor || fn.Body == nil { // else they are among the initialisers
		for _, part := range fn.Parts {
			c.add(Part, part, nil, definitionPos(fn))
		}
	}
	return c.body
}

func usesOfInit(u *front.Unit, v *front.Var) []Use {
	c := collector{unit: u, base: Use{Global: v}, placed: v.Init}
	spaces.Inspect(c.unit, v.Init, c.visit)
	c.destroy(v.Type, v.Init, v.Pos)
	return c.uses
}

func definitionPos(fn *front.Func) front.Pos {
	for _, decl := range fn.Decls {
		if decl.Definition {
			return decl.Name
		}
	}
	return fn.Pos
}

func (c *collector) add(kind UseKind, fn *front.Func, n front.Node, pos front.Pos) {
	if fn == nil {
		return
	}
	use := c.base
	use.Kind, use.Func, use.Node = kind, fn, n
	if use.Default == nil {
		use.Pos = pos
	}
	c.uses = append(c.uses, use)
}

func (c *collector) visit(n front.Node) bool {
	switch n := n.(type) {
	case *front.Call:
		c.call(n)
	case *front.Ident:
		if fn, ok := n.Object.(*front.Func); ok && front.Node(n) != c.callee {
			c.add(Address, fn, n, n.Last)
		}
	case *front.Construct:
		c.add(Call, n.Func, n, n.Pos())
		c.defaults(n.Func, len(n.Args), n.Pos())
		c.temporary(n)
	case *front.Binary:
		c.add(Call, n.Func, n, n.OpPos)
	case *front.New:
		c.add(Call, n.Func, n, n.Pos())
		c.placed = n.Init
	case *front.Delete:
		c.add(Call, n.Destructor, n, n.Pos())
		c.add(Call, n.Func, n, n.Pos())
	case *front.Return:
		c.placed = n.X
	case *front.RangeFor:
		for _, fn := range n.Calls {
			c.add(Call, fn, n, n.Pos())
		}
	case *front.DeclStmt:
		for _, v := range n.Vars {
			// No code runs for the initialiser of a variable in the GPU's memory.
			if v.Kind == front.Local && spaces.OnDevice(v) {
				c.locals = append(c.locals, v)
			} else if v.Kind == front.Local {
				c.placed = v.Init
				spaces.Inspect(c.unit, v.Init, c.visit)
				c.destroy(v.Type, n, v.Pos)
			}
		}
		return false
	default:
		c.add(Call, front.Callee(n), n, n.Pos())
	}
	return true
}

func (c *collector) call(call *front.Call) {
	c.callee = front.Unparen(call.Fun)
	kind, pos := Call, call.Pos()
	if member, ok := c.callee.(*front.Member); ok {
		pos = member.NamePos
	}
	if call.Launch != nil {
		kind, c.launches = Launch, append(c.launches, call)
	}
	c.add(kind, call.Func, call, pos)
	c.defaults(call.Func, len(call.Args), pos)
	if call.Func != nil && call.Func.Type.Elem.Kind == front.Record {
		c.temporary(call)
	}
}

// defaults adds the uses in the default arguments that a call leaves to fn.
func (c *collector) defaults(fn *front.Func, given int, at front.Pos) {
	if fn == nil || fn.Model || given >= len(fn.Params) {
		return
	}
	for _, param := range fn.Params[given:] {
		c.inDefault(param, at)
	}
}

func (c *collector) inDefault(v *front.Var, at front.Pos) {
	if c.depth == maxDefaultDepth {
		return
	}
	outer, callee := c.base, c.callee
	if c.base.Default == nil {
		c.base.Default, c.base.Pos = v, at
	}
	c.depth++
	spaces.Inspect(c.unit, v.Init, c.visit)
	c.depth--
	c.base, c.callee = outer, callee
}

func (c *collector) temporary(e front.Expr) {
	if front.Node(e) != c.placed {
		c.destroy(e.Type(), e, e.Pos())
	}
}

func (c *collector) destroy(t *front.Type, n front.Node, pos front.Pos) {
	if t = t.Element(); t.Kind != front.Record {
		return
	}
	destructor := c.unit.Special(t, front.TheDestructor).Func
	if destructor == nil || destructor.Trivial {
		return
	}
	// Some dialects let a class have a destructor for each side.
	sides := c.sides()
	for _, method := range t.Class.Methods {
		if method.Kind == front.Destructor && spaces.SidesOf(destructor.Space)&sides == 0 {
			destructor = method
		}
	}
	c.add(Destroy, destructor, n, pos)
}

// sides returns where the code that is being looked at runs in this reading.
func (c *collector) sides() front.Sides {
	switch {
	case c.base.From == nil && spaces.OnDevice(c.base.Global):
		return front.DeviceSide
	case c.base.From == nil:
		return front.HostSide
	case c.base.From.Space == front.HostDevice && c.unit.Options.Sides != 0:
		return c.unit.Options.Sides
	}
	return spaces.SidesOf(c.base.From.Space)
}
