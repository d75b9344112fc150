package fixsafety

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// carriesNoValue reports whether no value of v enters the construct, passes from
// one iteration to the next, or is read after it.
func (c *construct) carriesNoValue() bool {
	if c.hasLabels {
		return false
	}
	for _, m := range c.mentions {
		mayFollow := c.d.Pos().Token() < m.Pos().Token() || slices.ContainsFunc(m.path, c.repeatsConstruct)
		if mayFollow && !m.onlySets() && !c.isSetBefore(m) {
			return false
		}
	}
	return true
}

func (m mention) onlySets() bool {
	user, at := m.user(len(m.path) - 1)
	switch user := user.(type) {
	case *front.Binary:
		return user.Op == "=" && user.X == m.path[at+1]
	case *front.Clause:
		return user.Name == "private" || user.Name == "shared"
	}
	return false
}

// isSetBefore looks outwards from a read for an assignment that every way to it
// passes, with no edge of the construct in between.
func (c *construct) isSetBefore(m mention) bool {
	for i := len(m.path) - 2; i >= 0; i-- {
		child := m.path[i+1]
		switch n := m.path[i].(type) {
		case *front.Block:
			at := slices.IndexFunc(n.Stmts, func(s front.Stmt) bool { return s == child })
			for _, earlier := range slices.Backward(n.Stmts[:at]) {
				if holds(earlier, c.d.Pos()) {
					return false
				} else if c.sets(earlier) {
					return true
				} else if _, isCase := earlier.(*front.Case); isCase {
					return false
				}
			}
		case *front.For:
			if n.Init != nil && child != n.Init && !c.repeatsConstruct(n) && c.sets(n.Init) {
				return true
			}
		case *front.Case, *front.Lambda:
			return false
		}
		if m.path[i] == c.d || c.repeatsConstruct(m.path[i]) {
			return false
		}
	}
	return false
}

// sets reports whether every way through a statement or expression assigns to v.
func (c *construct) sets(n front.Node) bool {
	switch n := n.(type) {
	case *front.ExprStmt:
		return c.sets(n.X)
	case *front.Paren:
		return c.sets(n.X)
	case *front.Binary:
		return n.Op == "=" && front.VarOf(n.X) == c.v || (n.Op == "=" || n.Op == ",") && (c.sets(n.X) || c.sets(n.Y))
	case *front.Block:
		return slices.ContainsFunc(n.Stmts, func(s front.Stmt) bool { return c.sets(s) })
	case *front.If:
		return c.sets(n.Then) && c.sets(n.Else)
	case *front.For:
		return c.sets(n.Init)
	}
	return false
}

// onlyFolds reports whether the construct does nothing with v but fold values
// into it, in a way that gives the same result from any partial results.
func (c *construct) onlyFolds(op string) bool {
	for _, m := range c.mentions {
		if !holds(c.d.Body, m.Pos()) {
			if c.d.Header.Contains(m.Pos()) && !m.isMapped() {
				return false
			}
		} else if !m.inClause() && !c.folds(c.statementOf(m), op) {
			return false
		}
	}
	return true
}

func (m mention) isMapped() bool {
	user, _ := m.user(len(m.path) - 1)
	clause, ok := user.(*front.Clause)
	return ok && (clause.Name == "map" || clause.Name == "copy")
}

// statementOf returns the expression of the update that a mention belongs to, or nil.
// The test in "if (x > top) top = x;" belongs to the assignment.
func (c *construct) statementOf(m mention) front.Expr {
	for _, n := range slices.Backward(m.path) {
		if test, ok := n.(*front.If); ok && test.Else == nil {
			n = test.Then
			if block, ok := n.(*front.Block); ok && len(block.Stmts) == 1 {
				n = block.Stmts[0]
			}
		}
		if statement, ok := n.(*front.ExprStmt); ok {
			return front.Unparen(statement.X)
		} else if _, ok := n.(front.Stmt); ok {
			break
		}
	}
	return nil
}

func (c *construct) folds(update front.Expr, op string) bool {
	t := c.v.Type
	if t.Kind == front.Enumeration || t.Kind == front.Bool && (op == "+" || op == "*" || op == "^") {
		return false
	}
	switch update := update.(type) {
	case *front.Unary:
		return front.VarOf(update.X) == c.v
	case *front.Binary:
		if !update.Op.Assigns() || front.VarOf(update.X) != c.v || c.isConverted(update.Y) {
			return false
		}
		value := update.Y.Type()
		switch {
		case op == "&&" || op == "||":
			// Once the result is settled, the right side is no longer evaluated.
			return !hasEffects(update.Y)
		case !value.IsArithmetic():
			return false
		case op == "min" || op == "max":
			return value.Kind == t.Kind || t.IsFloat() && !(value.IsFloat() && value.Kind > t.Kind)
		}
		// "n *= 1.5" rounds at each step.
		return !t.IsInteger() || value.IsInteger()
	}
	return false
}

// isConverted reports whether a cast takes in the old value, as in n = (int)(n * 1.5).
func (c *construct) isConverted(e front.Expr) (converted bool) {
	front.Inspect(e, func(n front.Node) bool {
		if cast, ok := n.(*front.Cast); ok {
			converted = converted || len(surveyBelow(cast).mentions[c.v]) > 0
			return false
		}
		return true
	})
	return converted
}

func hasEffects(e front.Expr) (found bool) {
	front.Inspect(e, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Call:
			found = found || n.Func == nil || !n.Func.Model
		case *front.Binary:
			found = found || n.Op.Assigns()
		case *front.Unary:
			found = found || n.Op == "++" || n.Op == "--"
		}
		return !found
	})
	return found
}
