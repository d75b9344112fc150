package fixsafety

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// mention is one naming of a variable, with the nodes that lead to it.
type mention struct {
	front.Expr
	path []front.Node // from the outermost node down to the name itself
}

func variableOf(n front.Node) *front.Var {
	var object front.Object
	switch n := n.(type) {
	case *front.Ident:
		object = n.Object
	case *front.Member:
		object = n.Object
	}
	v, _ := object.(*front.Var)
	return v
}

// survey is what one walk finds in a function and its lambdas.
type survey struct {
	mentions   map[*front.Var][]mention
	understood bool // all its text was, so that no mention is missing
	hasLabels  bool
}

func surveyOf(u *front.Unit, fn *front.Func) *survey {
	return memo(u, fn, func() *survey {
		s := &survey{mentions: map[*front.Var][]mention{}, understood: true}
		for _, init := range fn.Inits {
			s.add(init)
		}
		if fn.Body != nil {
			s.add(fn.Body)
		}
		return s
	})
}

func surveyBelow(root front.Node) *survey {
	s := &survey{mentions: map[*front.Var][]mention{}}
	s.add(root)
	return s
}

func (s *survey) add(root front.Node) {
	const deepest = 200 // each mention keeps its path
	var path []front.Node
	var walk func(front.Node)
	walk = func(n front.Node) {
		if len(path) == deepest {
			s.understood = false
			return
		}
		path = append(path, n)
		switch n := n.(type) {
		case *front.BadStmt, *front.BadExpr:
			s.understood = false
		case *front.Label:
			s.hasLabels = true
		case *front.Lambda:
			if n.Func != nil && n.Func.Body != nil {
				walk(n.Func.Body)
			}
		}
		if v := variableOf(n); v != nil {
			s.mentions[v] = append(s.mentions[v], mention{n.(front.Expr), slices.Clone(path)})
		}
		front.Children(n, walk)
		path = path[:len(path)-1]
	}
	walk(root)
}

func (m mention) inClause() bool {
	return slices.ContainsFunc(m.path, func(n front.Node) bool { _, ok := n.(*front.Clause); return ok })
}

// user returns the node that takes the expression at a depth of the path as an operand, and its depth.
func (m mention) user(depth int) (user front.Node, at int) {
	for at = depth - 1; at >= 0; at-- {
		switch n := m.path[at].(type) {
		case *front.Paren:
		case *front.Conditional:
			if !n.LValue() {
				return n, at
			}
		default:
			return n, at
		}
	}
	return nil, -1
}

// hasOneName reports whether the construct can reach v only by naming it. A
// clause makes a new variable for the name, and all other ways lead to the old one.
func (c *construct) hasOneName() bool {
	for _, m := range c.mentions {
		inside := c.d.Contains(m.Pos())
		if inside && front.VarOf(m.Expr) != c.v {
			return false // other->sum
		}
		if (inside || c.mayRunBefore(m)) && (c.inOtherLambda(m) || c.givesAlias(m, inside)) {
			return false
		}
	}
	return c.v.Automatic() || !memo(c.u, c.v, c.hasAliasElsewhere) && !c.calleesMayReach()
}

// mayRunBefore reports whether the construct may start after the mention, in the same life of the variable.
func (c *construct) mayRunBefore(m mention) bool {
	if m.Pos().Token() < c.d.Pos().Token() || !c.v.Automatic() || c.v.Func() != c.fn || c.hasLabels {
		return true
	}
	return slices.ContainsFunc(m.path, func(n front.Node) bool { return c.repeatsConstruct(n) })
}

// repeatsConstruct reports whether n is a loop around the construct which v outlives.
func (c *construct) repeatsConstruct(n front.Node) bool {
	var body front.Stmt
	switch n := n.(type) {
	case *front.For:
		body = n.Body
	case *front.RangeFor:
		body = n.Body
	case *front.While:
		body = n.Body
	case *front.Do:
		body = n.Body
	default:
		return false
	}
	return holds(n, c.d.Pos()) && !holds(body, c.v.Pos)
}

func holds(n front.Node, pos front.Pos) bool {
	return n != nil && front.Span{First: n.Pos(), Last: n.End()}.Contains(pos)
}

// inOtherLambda reports whether the mention is in a lambda that does not hold the construct.
func (c *construct) inOtherLambda(m mention) bool {
	return slices.ContainsFunc(m.path, func(n front.Node) bool {
		_, isLambda := n.(*front.Lambda)
		return isLambda && !holds(n, c.d.Pos())
	})
}

// givesAlias reports whether the mention takes the variable's address or binds a reference to it.
func (c *construct) givesAlias(m mention, inside bool) bool {
	cxx := c.u.Options.Language == front.CXX
	user, at := m.user(len(m.path) - 1)
	if callee := front.Callee(user); callee != nil {
		takesReference := slices.ContainsFunc(callee.Params, func(p *front.Var) bool {
			return p.Type.IsReference() && (!p.Type.Elem.Known() || p.Type.Elem.Kind == c.v.Type.Kind)
		})
		return takesReference && !(callee.Model && slices.Contains(keepNoReference, callee.Name))
	}
	switch user := user.(type) {
	case *front.Unary:
		if user.Op != "&" {
			return false
		}
		// scanf("%d", &n) and MPI_Bcast(&n, ...) are done with the address when they return.
		taker, _ := m.user(at)
		callee := front.Callee(taker)
		return inside || callee == nil || !callee.Model || callee.Parent != nil || callee.Type.Elem.Kind == front.Pointer
	case *front.Binary:
		return cxx && (!user.X.Type().Known() || !user.Y.Type().Known() || user.Op == "," && user.LValue())
	case *front.Cast:
		return user.LValue()
	case *front.DeclStmt:
		return slices.ContainsFunc(user.Vars, func(v *front.Var) bool {
			return holds(v.Init, m.Pos()) && (v.Type.IsReference() || cxx && !v.Type.Known())
		})
	case *front.Return:
		return cxx && (!c.v.Automatic() || outermost(c.fn).Type.Elem.IsReference())
	case *front.Call, *front.Construct, *front.InitList, *front.MemberInit, *front.Lambda, nil:
		return cxx
	case *front.Asm, *front.Opaque:
		return true
	}
	return false
}

var keepNoReference = []string{"min", "max", "abs", "operator<<", "operator>>", "push_back"}

// hasAliasElsewhere looks through the unit for what takes the address of a global or a field.
func (c *construct) hasAliasElsewhere() bool {
	givesAlias := func(m mention) bool {
		user, _ := m.user(len(m.path) - 1)
		_, isReturned := user.(*front.Return)
		return !isReturned && c.givesAlias(m, false)
	}
	users := memo(c.u, "users", func() map[*front.Var][]user { return usersOfGlobals(c.u) })
	return slices.ContainsFunc(users[c.v], func(by user) bool { return by.returnsReference || slices.ContainsFunc(by.mentions, givesAlias) })
}

// user is a function or an initialiser that names a variable.
type user struct {
	mentions         []mention
	returnsReference bool
}

func usersOfGlobals(u *front.Unit) map[*front.Var][]user {
	users := map[*front.Var][]user{}
	add := func(s *survey, returnsReference bool) {
		for v, mentions := range s.mentions {
			if !v.Automatic() {
				users[v] = append(users[v], user{mentions, returnsReference})
			}
		}
	}
	for _, fn := range u.Funcs {
		add(surveyOf(u, fn), fn.Type.Elem.IsReference())
	}
	for _, v := range u.Vars {
		if v.Init != nil {
			add(surveyBelow(v.Init), false)
		}
	}
	return users
}

// calleesMayReach reports whether the construct calls code that names v, or code that is out of sight.
func (c *construct) calleesMayReach() (reaches bool) {
	seen := map[*front.Func]bool{}
	var work []*front.Func
	add := func(fn *front.Func) {
		if fn != nil && !fn.Model && !fn.Trivial && !seen[fn] {
			seen[fn], work = true, append(work, fn)
		}
	}
	visit := func(n front.Node) bool {
		add(front.Callee(n))
		switch n := n.(type) {
		case *front.Call:
			reaches = reaches || n.Func == nil
		case *front.Ident: // a function that is handed to a library
			fn, _ := n.Object.(*front.Func)
			add(fn)
		case *front.Lambda:
			add(n.Func)
		case *front.RangeFor:
			for _, fn := range n.Calls {
				add(fn)
			}
		case *front.Construct:
			if t := n.Type().Element(); t.Kind == front.Record {
				add(c.u.Special(t, front.TheDestructor).Func)
			}
		}
		return !reaches
	}
	front.Inspect(c.d.Body, visit)
	for ; len(work) > 0 && !reaches; work = work[1:] {
		fn := work[0]
		outOfSight := fn.Virtual || fn.Body == nil && !fn.Implicit && !fn.Defaulted
		if s := surveyOf(c.u, fn); len(s.mentions[c.v]) > 0 || !s.understood || outOfSight {
			return true
		}
		for _, part := range fn.Parts {
			add(part)
		}
		front.InspectFunc(fn, visit)
	}
	return reaches
}
