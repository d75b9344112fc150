package regions

import "github.com/hpcvet/hpcvet/front"

// Loop is a for loop, read as far as possible as
//
//	for (Counter = Start; Counter Compare Bound; Counter += Step) Body
//
// A part of the header that has no canonical form leaves its fields empty. A
// range-based loop has only its variable as Counter. Of Fortran's loops it is a
// counted one, or one control of a do concurrent; these have no Advance, and
// their Compare is >= only if Stride is known to be negative.
type Loop struct {
	Stmt     front.Stmt // a *front.For, *front.RangeFor, *front.DoLoop or *front.DoConcurrent
	Body     front.Stmt
	Counter  *front.Var
	Declared bool // the header declares Counter
	Start    front.Expr

	Compare front.Op // as if Counter were on the left: < <= > >= or !=
	Bound   front.Expr

	// Advance is the increment, if it has a canonical form. It subtracts if Down
	// is set. Step is its amount as written, which is nil for ++ and --.
	Advance front.Expr
	Down    bool
	Step    front.Expr
	Stride  int64 // the signed change of Counter in one iteration; 0 if not known

	// Divided is set in a Nest for the loops whose iterations the directive
	// divides or transforms, unlike those that only ordered(n) reaches.
	Divided bool
	// Beside lists the other statements in the body of the Nest's previous loop.
	Beside []front.Stmt
}

// Canonical reports whether every part of the header has a canonical form.
// Types and directions are not considered.
func (l *Loop) Canonical() bool {
	_, inC := l.Stmt.(*front.For)
	return !inC || l.Start != nil && l.Bound != nil && l.Advance != nil
}

// LoopOf reads any for loop or counted do loop, with or without a directive. It returns nil if s
// is another kind of statement.
func LoopOf(u *front.Unit, s front.Stmt) *Loop {
	switch s := s.(type) {
	case *front.RangeFor:
		return &Loop{Stmt: s, Body: s.Body, Counter: s.Var, Declared: true}
	case *front.For:
		l := &Loop{Stmt: s, Body: s.Body}
		if l.readInit(s.Init); l.Counter != nil {
			l.readTest(s.Cond)
			l.readAdvance(u, s.Post)
		}
		return l
	case *front.DoLoop:
		return counted(u, s, s.Control, s.Body)
	}
	return nil
}

func counted(u *front.Unit, s front.Stmt, c *front.LoopControl, body *front.Block) *Loop {
	l := &Loop{Stmt: s, Body: body, Counter: front.VarOf(c.Counter), Start: c.Start, Compare: "<=", Bound: c.Stop, Step: c.Step, Stride: 1}
	if l.Declared = l.Counter.Has(front.ConstructEntity); c.Step != nil {
		if l.Stride = 0; u.Eval(c.Step).Known {
			l.Stride, _ = u.Int(c.Step)
		}
	}
	if l.Stride < 0 {
		l.Compare = ">="
	}
	return l
}

// Unlabelled returns a Fortran statement without its label, and any other as it is.
func Unlabelled(s front.Stmt) front.Stmt {
	if label, ok := s.(*front.Label); ok && (label.Name == "" || label.Name[0] <= '9') {
		return label.Body
	}
	return s
}

func (l *Loop) readInit(init front.Stmt) {
	switch init := init.(type) {
	case *front.DeclStmt:
		if len(init.Vars) != 1 {
			return
		}
		l.Counter, l.Declared = init.Vars[0], true
		start := l.Counter.Init
		if made, ok := start.(*front.Construct); ok && made.Implicit && len(made.Args) == 0 {
			return
		}
		if list, ok := start.(*front.InitList); ok && len(list.Elems) == 1 {
			start = list.Elems[0]
		}
		l.Start = start
	case *front.ExprStmt:
		if assign, ok := front.Written(init.X).(*front.Binary); ok && assign.Op == "=" {
			if l.Counter = front.VarOf(assign.X); l.Counter != nil {
				l.Start = assign.Y
			}
		}
	}
}

func (l *Loop) readTest(cond front.Expr) {
	test, ok := front.Written(cond).(*front.Binary)
	if !ok || !test.Op.Compares() || test.Op == "==" {
		return
	}
	switch {
	case l.isCounter(test.X):
		l.Compare, l.Bound = test.Op, test.Y
	case l.isCounter(test.Y):
		l.Compare, l.Bound = mirrored(test.Op), test.X
	}
}

func mirrored(op front.Op) front.Op {
	switch op[0] {
	case '<':
		return ">" + op[1:]
	case '>':
		return "<" + op[1:]
	}
	return op
}

func (l *Loop) readAdvance(u *front.Unit, post front.Expr) {
	switch e := front.Written(post).(type) {
	case *front.Unary:
		if (e.Op == "++" || e.Op == "--") && l.isCounter(e.X) {
			l.Advance, l.Down, l.Stride = e, e.Op == "--", 1
		}
	case *front.Binary:
		if !l.isCounter(e.X) {
			return
		}
		sum, _ := front.Written(e.Y).(*front.Binary)
		switch {
		case e.Op == "+=" || e.Op == "-=":
			l.Step, l.Down = e.Y, e.Op == "-="
		case e.Op != "=" || sum == nil:
			return
		case (sum.Op == "+" || sum.Op == "-") && l.isCounter(sum.X):
			l.Step, l.Down = sum.Y, sum.Op == "-"
		case sum.Op == "+" && l.isCounter(sum.Y):
			l.Step = sum.X
		default:
			return
		}
		l.Advance = e
		if step, known := u.Int(l.Step); known {
			l.Stride = step
		}
	}
	if l.Down {
		l.Stride = -l.Stride
	}
}

func (l *Loop) isCounter(e front.Expr) bool { return front.VarOf(front.Written(e)) == l.Counter }
