package atomicform

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/construct"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
)

// lenient marks the variations that Clang takes beyond the specification.
const lenient = dialect.Spec | dialect.GCC

// compare matches the statement of atomic compare.
func (m *matcher) compare(s front.Stmt) {
	if block, ok := s.(*front.Block); ok && len(block.Stmts) == 1 {
		m.object(lenient, block, "the statement cannot have braces around it")
		s = block.Stmts[0]
	}
	m.conditionalUpdate(s)
}

// conditionalUpdate matches x = test ? new : x and if (test) { x = new; }, and returns x or nil.
func (m *matcher) conditionalUpdate(s front.Stmt) front.Expr {
	if branch, ok := s.(*front.If); ok {
		if branch.Else != nil {
			m.reject(branch.Else, "the conditional update cannot have an 'else' here")
		}
		store := m.soleAssignment(branch.Then)
		if store == nil {
			return nil
		}
		m.test(branch.Cond, store.X, store.Y)
		return store.X
	}
	const form = "a conditional update such as 'if (x < e) { x = e; }' or 'x = x == e ? d : x;'"
	e := m.expression(s, form)
	assign := assignment(e)
	if assign == nil {
		m.reject(s, "the statement must be %s", form)
		return nil
	}
	choice, ok := front.Written(assign.Y).(*front.Conditional)
	switch {
	case !ok || choice.Then == nil:
		m.reject(assign.Y, "the new value must be chosen by '?:', as in 'x = x < e ? e : x;'")
	case !construct.Same(choice.Else, assign.X):
		m.reject(choice.Else, "the last operand of '?:' must be '%s' itself", m.u.Spelled(assign.X))
	case front.Unparen(choice.Cond) != choice.Cond:
		m.reject(choice.Cond, "the comparison before '?' cannot have parentheses around it")
	default:
		m.test(choice.Cond, assign.X, choice.Then)
	}
	return assign.X
}

// soleAssignment matches the { a = b; } of an if or else.
func (m *matcher) soleAssignment(s front.Stmt) *front.Binary {
	if _, braced := s.(*front.Block); !braced {
		m.object(lenient, s, "the assignment needs braces around it")
	}
	s = regions.Unwrap(s)
	if e, ok := s.(*front.ExprStmt); ok && assignment(e.X) != nil {
		return assignment(e.X)
	}
	m.reject(s, "a branch of the 'if' must be exactly one plain assignment")
	return nil
}

// test matches the condition under which stored is assigned to x: x == e, or
// x and stored ordered by < or >. It returns the operator.
func (m *matcher) test(cond, x, stored front.Expr) front.Op {
	m.location(x)
	test, ok := front.Written(cond).(*front.Binary)
	if !ok || test.Op != "==" && test.Op != "<" && test.Op != ">" {
		m.reject(cond, "the condition must be a comparison with '==', '<' or '>'")
		return ""
	}
	other := test.Y
	if !construct.Same(test.X, x) {
		other = test.X
		if !construct.Same(test.Y, x) {
			m.reject(cond, "the condition must compare '%s', the location that is assigned", m.u.Spelled(x))
			return ""
		}
		if test.Op == "==" {
			m.object(lenient, cond, "'%s' must stand on the left of '=='", m.u.Spelled(x))
		}
	}
	if test.Op != "==" {
		if !construct.Same(other, stored) {
			m.reject(cond, "with '%s', the value that is compared must be the one that is stored", test.Op)
		}
		if c := m.d.Clause("weak"); c != nil {
			m.reject(cond, "'weak' needs a comparison with '=='")
		}
	}
	m.value(other, x)
	m.value(stored, x)
	return test.Op
}

// compareCapture matches the statement of atomic compare capture.
func (m *matcher) compareCapture(s front.Stmt) {
	block, isBlock := s.(*front.Block)
	if isBlock && len(block.Stmts) == 2 {
		m.comparePair(block.Stmts[0], block.Stmts[1])
		return
	}
	if isBlock && len(block.Stmts) == 1 {
		m.object(lenient, block, "the statement cannot have braces around it")
		s = block.Stmts[0]
	}
	if branch, ok := s.(*front.If); ok {
		m.exchange(branch, branch.Cond, true)
		return
	}
	who := dialect.All
	if e, ok := s.(*front.ExprStmt); ok && assignment(e.X) != nil && assignment(assignment(e.X).Y) != nil {
		who &^= dialect.GCC // v = x = x < e ? e : x
	}
	m.object(who, s, "the statement must be 'if (x == e) { x = d; } else { v = x; }', or a block with a conditional update and 'v = x;'")
}

// exchange matches if (x == e) { x = d; } else { v = x; }, where cond is the
// comparison or what was assigned to the variable that the if tests.
func (m *matcher) exchange(branch *front.If, cond front.Expr, needsElse bool) {
	store := m.soleAssignment(branch.Then)
	if store == nil {
		return
	}
	if op := m.test(cond, store.X, store.Y); op != "==" && op != "" {
		m.reject(cond, "this form needs a comparison with '=='")
	}
	if branch.Else == nil {
		if needsElse {
			m.reject(branch, "nothing is captured: the 'if' needs 'else { v = x; }'")
		}
		return
	}
	if read := m.soleAssignment(branch.Else); read != nil {
		m.captured(read, store.X)
	}
}

func (m *matcher) comparePair(first, second front.Stmt) {
	head, tail := statementAssignment(first), statementAssignment(second)
	branch, _ := second.(*front.If)
	if head != nil {
		if test, ok := front.Written(head.Y).(*front.Binary); ok && test.Op.Compares() {
			if branch == nil {
				m.reject(first, "the result of this comparison must be tested by an 'if' after it")
			} else {
				m.savedResult(head, branch)
			}
			return
		}
	}
	switch {
	case head != nil && !chooses(head):
		m.captured(head, m.conditionalUpdate(second))
	case tail != nil:
		m.captured(tail, m.conditionalUpdate(first))
	case head == nil && branch != nil:
		m.reject(first, "one statement of the block must be 'v = x;'")
	default:
		m.reject(second, "one statement of the block must be 'v = x;'")
	}
}

// savedResult matches { r = x == e; if (r) { x = d; } }, with or without else { v = x; }.
func (m *matcher) savedResult(result *front.Binary, branch *front.If) {
	m.location(result.X)
	if t := result.X.Type(); t.Known() && !t.IsInteger() {
		m.reject(result.X, "'%s' receives the result of the comparison, so it must be an integer", m.u.Spelled(result.X))
	}
	if !construct.Same(branch.Cond, result.X) {
		m.reject(branch.Cond, "the 'if' must test '%s', the result of the comparison", m.u.Spelled(result.X))
	}
	m.exchange(branch, result.Y, false)
}

// captured matches v = x for an x that is known, unless it is nil.
func (m *matcher) captured(read *front.Binary, x front.Expr) {
	if x != nil && !construct.Same(read.Y, x) {
		m.reject(read.Y, "the value that is captured must be that of '%s'", m.u.Spelled(x))
	}
	m.read(read)
}

func statementAssignment(s front.Stmt) *front.Binary {
	if e, ok := s.(*front.ExprStmt); ok {
		return assignment(e.X)
	}
	return nil
}

func chooses(assign *front.Binary) bool {
	_, ok := front.Written(assign.Y).(*front.Conditional)
	return ok
}
