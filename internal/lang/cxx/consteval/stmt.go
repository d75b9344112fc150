package consteval

import "github.com/hpcvet/hpcvet/front"

// flow is how a statement ends.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning // also after a failure
)

// execute runs a statement, which may be nil.
func (r *run) execute(s front.Stmt) flow {
	if s == nil {
		return onward
	}
	if r.failed || !r.spend(1+len(r.frame.locals)/16) {
		return returning
	}
	visible := len(r.frame.locals)
	r.depth++
	outcome := r.executeNode(s)
	r.depth--
	switch s.(type) {
	case *front.DeclStmt, *front.Case, *front.Label:
	default:
		r.frame.locals = r.frame.locals[:visible]
	}
	if r.failed {
		return returning
	}
	return outcome
}

func (r *run) executeNode(s front.Stmt) flow {
	switch s := s.(type) {
	case *front.Empty:
	case *front.Block:
		return r.executeAll(s.Stmts)
	case *front.ExprStmt:
		r.eval(s.X)
	case *front.DeclStmt:
		for _, v := range s.Vars {
			r.declare(v)
		}
	case *front.If:
		if r.execute(s.Init); r.holds(s.Cond) {
			return r.execute(s.Then)
		}
		return r.execute(s.Else)
	case *front.For:
		r.execute(s.Init)
		return r.loop(s.Body, func(first bool) bool {
			if !first && s.Post != nil {
				r.eval(s.Post)
			}
			return s.Cond == nil || r.holds(s.Cond)
		})
	case *front.While:
		return r.loop(s.Body, func(bool) bool {
			r.execute(s.Init)
			return r.holds(s.Cond)
		})
	case *front.Do:
		return r.loop(s.Body, func(first bool) bool { return first || r.holds(s.Cond) })
	case *front.RangeFor:
		return r.rangeFor(s)
	case *front.Switch:
		return r.choose(s)
	case *front.Case:
		return r.execute(s.Body)
	case *front.Label:
		return r.execute(s.Body)
	case *front.Try:
		return r.execute(s.Body)
	case *front.Break:
		return breaking
	case *front.Continue:
		return continuing
	case *front.Return:
		if s.X != nil {
			r.frame.result = r.initialize(r.frame.resultType, s.X)
		}
		return returning
	default:
		r.giveUp()
	}
	return onward
}

func (r *run) executeAll(stmts []front.Stmt) flow {
	for _, s := range stmts {
		if outcome := r.execute(s); outcome != onward {
			return outcome
		}
	}
	return onward
}

func (r *run) declare(v *front.Var) {
	switch {
	case !v.Automatic():
	case v.Init != nil:
		r.frame.bind(v, r.initialize(v.Type, v.Init))
	case v.Type.IsReference() || v.Type.IsConst(): // a structured binding
		r.giveUp()
	default:
		r.frame.bind(v, r.blank(v.Type))
	}
}

func (r *run) holds(condition front.Expr) bool {
	if condition == nil {
		r.giveUp()
		return false
	}
	holds, _ := r.truth(r.load(condition))
	return holds
}

// loop runs a body for as long as advance allows.
func (r *run) loop(body front.Stmt, advance func(first bool) bool) flow {
	visible := len(r.frame.locals)
	for first := true; r.spend(1) && advance(first); first = false {
		switch r.execute(body) {
		case breaking:
			return onward
		case returning:
			return returning
		}
		r.frame.locals = r.frame.locals[:visible]
	}
	return onward
}

// rangeFor runs a loop over an array.
func (r *run) rangeFor(s *front.RangeFor) flow {
	if s.Range == nil || s.Var == nil || s.Range.Type().Kind != front.Array || s.Range.Type().Len < 0 || len(s.Bindings) > 0 {
		r.giveUp()
		return returning
	}
	r.execute(s.Init)
	array, first := s.Range.Type(), r.load(s.Range)
	index := int64(-1)
	return r.loop(s.Body, func(bool) bool {
		if index++; index == array.Len {
			return false
		}
		element := r.dereference(r.pointerOperation("+", first, intValue(index)))
		if t := s.Var.Type; !t.IsReference() {
			element = r.convert(r.rvalue(element, array.Elem), array.Elem, t)
		} else {
			element = retarget(element, array.Elem, t.Elem)
		}
		r.frame.bind(s.Var, element)
		return true
	})
}

// choose runs a switch whose labels are all at the top of its block.
func (r *run) choose(s *front.Switch) flow {
	block, ok := s.Body.(*front.Block)
	if !ok || s.Tag == nil {
		r.giveUp()
		return returning
	}
	r.execute(s.Init)
	tag := r.load(s.Tag)
	passes := func(op front.Op, bound front.Expr) bool {
		comparison, _ := r.operate(op, tag, r.load(bound), s.Tag.Type(), bound.Type())
		holds, _ := r.truth(comparison)
		return holds
	}
	start, matched := len(block.Stmts), false
	for i := 0; i < len(block.Stmts) && !matched; i++ {
		rest := block.Stmts[i]
		for label, ok := rest.(*front.Case); ok; label, ok = rest.(*front.Case) {
			switch rest = label.Body; {
			case label.Value == nil:
				start = i
			case label.High == nil && passes("==", label.Value), label.High != nil && passes(">=", label.Value) && passes("<=", label.High):
				start, matched = i, true
			}
		}
		if !matched && r.hidesCase(rest) {
			r.giveUp()
		}
	}
	if outcome := r.executeAll(block.Stmts[start:]); outcome != breaking {
		return outcome
	}
	return onward
}

// hidesCase reports whether a statement has a label of the switch around it.
func (r *run) hidesCase(s front.Stmt) (found bool) {
	if s == nil {
		return false
	}
	front.Inspect(s, func(n front.Node) bool {
		switch n.(type) {
		case *front.Case:
			found = true
		case *front.Switch, front.Expr:
			return false
		}
		return !found && r.spend(1)
	})
	return found
}
