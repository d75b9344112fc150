package construct

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// CheckIndentation reports the statement after a construct without braces, if it is indented as a part of that:
//
//	found = search(i);
//	#pragma omp critical
//	    total += found;
//	    count++;
func CheckIndentation(u *unit.Reading, d *front.Directive) {
	fn, inFunction := d.Parent.(*front.Func)
	if _, braced := d.Body.(*front.Block); braced || d.Body == nil || !inFunction {
		return
	}
	var siblings []front.Stmt
	front.Inspect(fn.Body, func(n front.Node) bool {
		if block, ok := n.(*front.Block); ok && slices.Contains(block.Stmts, front.Stmt(d)) {
			siblings = block.Stmts
		}
		return siblings == nil && n.Pos() <= d.Pos() && d.Pos() <= n.End()
	})
	i := slices.Index(siblings, front.Stmt(d))
	if i < 0 || i+1 == len(siblings) {
		return
	}
	// The code under another directive may be indented for that one's sake.
	if next, ok := siblings[i+1].(*front.Directive); ok && u.Locate(next.Pos()).Column <= u.Locate(d.Pos()).Column {
		return
	}
	inner, known := indentation(u, d.Body)
	if next, nextKnown := indentation(u, siblings[i+1]); !known || !nextKnown || next != inner {
		return
	}
	// The code around the construct shows that the deeper level is meant for it.
	isOuter := func(s front.Stmt) bool {
		outer, known := indentation(u, s)
		return known && len(outer) < len(inner) && strings.HasPrefix(inner, outer) && len(inner)-len(outer) > strings.Count(inner[len(outer):], " ")/2
	}
	isBare := func(s front.Stmt) bool { _, isDirective := s.(*front.Directive); return !isDirective }
	before := slices.DeleteFunc(slices.Clone(siblings[:i]), func(s front.Stmt) bool { return !isBare(s) })
	if len(before) > 0 && !slices.ContainsFunc(before, func(s front.Stmt) bool { return !isOuter(s) }) && len(inner) > 1 {
		Note(u.Warnf(firstCode(siblings[i+1]).Pos(), "this is indented as a part of the '%s' construct, but without braces that covers only one statement", d.Name), d)
	}
}

// firstCode returns the statement under any directives that s starts with.
func firstCode(s front.Stmt) front.Stmt {
	for d, ok := s.(*front.Directive); ok && d.Body != nil; d, ok = s.(*front.Directive) {
		s = d.Body
	}
	return s
}

func indentation(u *unit.Reading, s front.Stmt) (string, bool) {
	source, hasText := u.Source.(interface {
		Indentation(front.Pos) (string, bool)
	})
	if _, standsAlone := firstCode(s).(*front.Directive); standsAlone || !hasText {
		return "", false
	}
	return source.Indentation(firstCode(s).Pos())
}
