// Package atomicform matches the statement of an atomic construct against the
// forms that OpenMP and OpenACC allow. As in the specifications, x is the
// location that is accessed atomically and v the one that receives its value.
package atomicform

import (
	"fmt"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// Fault is a way in which the statement departs from the allowed forms.
type Fault struct {
	Who     dialect.Objectors
	Pos     front.Pos
	Message string
}

type matcher struct {
	u     *unit.Reading
	d     *front.Directive
	fault *Fault
}

// Match returns the gravest fault in the statement of an atomic directive, or nil.
func Match(u *unit.Reading, d *front.Directive) *Fault {
	if d.Body == nil || construct.Broken(d.Body) {
		return nil
	}
	m := &matcher{u: u, d: d}
	// Of clauses that exclude each other the first counts.
	kind := "update"
	if c := d.Clause("read", "write", "update", "capture"); c != nil {
		kind = c.Name
	}
	captures := kind == "capture" || kind == "update" && d.Clause("capture") != nil
	switch compares := kind != "read" && kind != "write" && d.Clause("compare") != nil; {
	case compares && captures:
		m.compareCapture(d.Body)
	case compares:
		m.compare(d.Body)
	case captures:
		m.capture(d.Body)
	case kind == "read":
		m.read(m.expression(d.Body, "'v = x;'"))
	case kind == "write":
		m.write(m.expression(d.Body, "'x = expr;'"))
	default:
		m.update(m.expression(d.Body, "an update such as 'x += expr;' or 'x++;'"))
	}
	return m.fault
}

// Title returns the directive's name with the clauses that choose the form.
func Title(d *front.Directive) string {
	title := "atomic"
	for _, name := range []string{"read", "write", "update", "compare", "capture"} {
		if d.Clause(name) != nil {
			title += " " + name
		}
	}
	return title
}

func (m *matcher) object(who dialect.Objectors, at front.Node, format string, args ...any) {
	options := &m.u.Options
	if m.fault == nil || dialect.Level(options, who) > dialect.Level(options, m.fault.Who) {
		m.fault = &Fault{who, at.Pos(), fmt.Sprintf(format, args...)}
	}
}

func (m *matcher) reject(at front.Node, format string, args ...any) {
	m.object(dialect.All, at, format, args...)
}

func (m *matcher) acc() bool { return m.d.Model == front.OpenACC }

// expression returns the expression that s consists of, or nil.
func (m *matcher) expression(s front.Stmt, form string) front.Expr {
	if s, ok := s.(*front.ExprStmt); ok {
		return m.bare(s.X)
	}
	m.reject(s, "the statement must be %s", form)
	return nil
}

// bare strips an operation of its parentheses, which Clang minds in OpenACC.
func (m *matcher) bare(e front.Expr) front.Expr {
	if _, ok := e.(*front.Paren); ok && m.acc() {
		m.object(dialect.Clang, e, "Clang does not take parentheses around '%s'", m.u.Spelled(front.Unparen(e)))
	}
	return front.Written(e)
}

// assignment returns e if it is a plain assignment, else nil.
func assignment(e front.Expr) *front.Binary {
	if assign, ok := front.Written(e).(*front.Binary); ok && assign.Op == "=" {
		return assign
	}
	return nil
}

// location checks an x or v.
func (m *matcher) location(e front.Expr) {
	e = front.Written(e)
	t := e.Type()
	_, isCall := e.(*front.Call)
	switch {
	case t.Kind == front.Dependent && isCall && m.acc():
		m.object(dialect.Clang, e, "in a template, Clang does not take the call '%s' as a location", m.u.Spelled(e))
	case !t.Known():
	case !t.IsScalar():
		m.reject(e, "'%s' has type '%s', which is not a scalar type", m.u.Spelled(e), t)
	case !e.LValue():
		m.reject(e, "'%s' is a value, where a variable or other location is needed", m.u.Spelled(e))
	case t.Kind == front.Complex || t.Qual&front.Atomic != 0:
		m.object(dialect.GCC, e, "GCC does not take a location of type '%s'", t)
	}
}

// value checks an expr that is stored in x or combined with it.
func (m *matcher) value(e, x front.Expr) {
	if t := e.Type().Decayed(); t.Known() && !t.IsScalar() {
		m.reject(e, "'%s' has type '%s', which is not a scalar type", m.u.Spelled(e), t)
	}
	front.Inspect(e, func(n front.Node) bool {
		part, ok := n.(front.Expr)
		if ok && construct.Same(part, x) {
			m.object(dialect.Spec, part, "'%s' is read a second time, and that read is not atomic", m.u.Spelled(x))
			return false
		}
		address, ok := n.(*front.Unary)
		return !ok || address.Op != "&"
	})
}

// distinct checks that v and x are two locations.
func (m *matcher) distinct(v, x front.Expr) {
	if construct.Same(v, x) {
		m.object(dialect.Spec, v, "'%s' is both the atomic location and the one that receives its value", m.u.Spelled(v))
	}
}

// read matches v = x.
func (m *matcher) read(e front.Expr) {
	switch assign := assignment(e); {
	case assign != nil:
		m.location(assign.X)
		m.location(assign.Y)
		m.distinct(assign.X, assign.Y)
	case e != nil:
		m.reject(e, "the statement must be a plain assignment, 'v = x;'")
	}
}

// write matches x = expr.
func (m *matcher) write(e front.Expr) {
	switch assign := assignment(e); {
	case assign != nil:
		m.location(assign.X)
		m.value(assign.Y, assign.X)
	case e != nil:
		m.reject(e, "the statement must be a plain assignment, 'x = expr;'")
	}
}

// update matches ++x, x--, x op= expr, x = x op expr and x = expr op x. It
// returns x, or nil if e is nothing of the kind.
func (m *matcher) update(e front.Expr) front.Expr {
	switch e := e.(type) {
	case nil:
		return nil
	case *front.Unary:
		if e.Op == "++" || e.Op == "--" {
			m.location(e.X)
			return e.X
		}
	case *front.Binary:
		if !e.Op.Assigns() {
			break
		}
		m.location(e.X)
		if e.Op == "=" {
			m.recomputed(e)
		} else {
			m.operator(e, front.Op(strings.TrimSuffix(string(e.Op), "=")))
			m.value(e.Y, e.X)
		}
		return e.X
	}
	m.reject(e, "'%s' is no update such as 'x += expr', 'x = x * expr' or 'x++'", m.u.Spelled(e))
	return nil
}

// recomputed matches x = x op expr and x = expr op x.
func (m *matcher) recomputed(assign *front.Binary) {
	x := assign.X
	right := m.bare(assign.Y)
	if cast, ok := right.(*front.Cast); ok {
		m.object(dialect.Spec|dialect.Clang, cast, "the new value of '%s' cannot have a cast around it", m.u.Spelled(x))
		right = front.Written(cast.X)
	}
	operation, ok := right.(*front.Binary)
	switch {
	case ok && construct.Same(operation.X, x):
		m.operator(operation, operation.Op)
		m.value(operation.Y, x)
	case ok && construct.Same(operation.Y, x):
		m.operator(operation, operation.Op)
		m.value(operation.X, x)
	case ok && m.u.Options.Language == front.CXX && startsChain(operation, x):
		m.object(dialect.Spec|dialect.Clang, right, "the operands after '%s' need parentheses around them", m.u.Spelled(x))
	default:
		m.reject(right, "the new value must be '%s' and one other operand, joined by one operator", m.u.Spelled(x))
	}
}

// startsChain reports whether e is x op a op b, with one associative operator.
func startsChain(e *front.Binary, x front.Expr) bool {
	left, ok := front.Written(e.X).(*front.Binary)
	return ok && left.Op == e.Op && strings.Contains("+*&^|", string(e.Op)) && (construct.Same(left.X, x) || startsChain(left, x))
}

func (m *matcher) operator(at *front.Binary, op front.Op) {
	who := dialect.All
	switch op {
	case "+", "*", "-", "/", "&", "^", "|", "<<", ">>":
		return
	case "%":
		if !m.acc() {
			who &^= dialect.Clang
		}
	}
	m.object(who, front.Span{First: at.OpPos}, "'%s' is not one of the atomic operators + * - / & ^ | << >>", op)
}

// capture matches v = update, and the blocks that read x before or after they change it.
func (m *matcher) capture(s front.Stmt) {
	block, ok := s.(*front.Block)
	if !ok {
		e := m.expression(s, "'v = update;', or a block that reads and updates one location")
		switch assign := assignment(e); {
		case assign != nil:
			m.location(assign.X)
			if x := m.update(m.bare(assign.Y)); x != nil {
				m.distinct(assign.X, x)
			}
		case e != nil:
			m.reject(e, "the statement must assign an update to a variable, as in 'v = x++;'")
		}
		return
	}
	if len(block.Stmts) != 2 {
		m.reject(block, "the block must have exactly two statements, one that reads a location and one that changes it")
		return
	}
	const form = "an expression such as 'v = x;' or 'x += expr;'"
	if first, second := m.expression(block.Stmts[0], form), m.expression(block.Stmts[1], form); first != nil && second != nil {
		m.capturePair(first, second)
	}
}

func (m *matcher) capturePair(first, second front.Expr) {
	readsFirst, readsSecond := assignment(first), assignment(second)
	switch {
	case readsFirst != nil && changes(second, readsFirst.Y):
		m.read(first)
		if readsSecond != nil && !usesOwnValue(readsSecond) {
			m.write(second)
			if _, operation := front.Written(readsSecond.Y).(*front.Binary); operation && m.acc() {
				m.object(dialect.Clang, second, "Clang takes an operator in the new value only if '%s' is one of its operands", m.u.Spelled(readsSecond.X))
			}
		} else {
			m.update(second)
		}
	case readsSecond != nil && changes(first, readsSecond.Y):
		m.update(first)
		m.read(second)
	case readsFirst != nil && front.Written(readsFirst.Y).LValue():
		m.reject(second, "the first statement reads '%s', so the second must change that same x", m.u.Spelled(readsFirst.Y))
	default:
		m.reject(first, "one statement of the block must be 'v = x;', and the other must change that same x")
	}
}

// changes reports whether e assigns to, increments or decrements x.
func changes(e, x front.Expr) bool {
	switch e := e.(type) {
	case *front.Unary:
		return (e.Op == "++" || e.Op == "--") && construct.Same(e.X, x)
	case *front.Binary:
		return e.Op.Assigns() && construct.Same(e.X, x)
	}
	return false
}

// usesOwnValue reports whether an assignment is meant as x = x op expr or x = expr op x.
func usesOwnValue(assign *front.Binary) bool {
	operation, ok := front.Written(assign.Y).(*front.Binary)
	return ok && !operation.Op.Compares() && operation.Op != "&&" && operation.Op != "||" &&
		(construct.Same(operation.X, assign.X) || construct.Same(operation.Y, assign.X))
}
