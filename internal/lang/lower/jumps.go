package lower

import (
	"iter"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// jumps is what the lowering needs to leave a scope, by its end or by a jump.
type jumps struct {
	breaks, continues *target
	labels            map[*front.Label]*target
	cleanups          []cleanup
	// hoisted holds the slots that were made ahead of their declarations, which a jump may pass.
	hoisted map[*front.Var]*ir.Instr
}

// target is the end of a Block or Loop.
type target struct {
	block    *ir.Instr
	cleanups int // how many are pending there
	used     bool
}

// cleanup is what happens at the end of a scope, for a variable if it has one.
type cleanup struct {
	of   *front.Var
	emit func()
}

func (l *lowerer) targetHere(block *ir.Instr) *target {
	return &target{block: block, cleanups: len(l.cleanups)}
}

func (l *lowerer) atScopeEnd(v *front.Var, emit func()) {
	l.cleanups = append(l.cleanups, cleanup{v, emit})
}

func (l *lowerer) scoped(body func()) {
	pending := len(l.cleanups)
	body()
	l.endScopes(pending, nil)
	l.cleanups = l.cleanups[:pending]
}

// endScopes emits the cleanups but the first few, and but that of a variable that is kept.
func (l *lowerer) endScopes(few int, kept *front.Var) {
	for i := len(l.cleanups) - 1; i >= few; i-- {
		if c := l.cleanups[i]; kept == nil || c.of != kept {
			c.emit()
		}
	}
}

// block lowers code whose end can be jumped to. If nothing does, it needs no Block.
func (l *lowerer) block(body func(end *target)) {
	start := len(l.code)
	end := l.targetHere(l.begin(ir.Instr{Op: ir.Block}))
	if body(end); end.used {
		end.block.More = l.more(ir.More{Body: slices.Clone(l.code[start:])})
		l.code = append(l.code[:start], end.block)
	}
}

// exit jumps to a target. Without one, as for a goto into a block, the way is not followed.
func (l *lowerer) exit(to *target, at front.Node) {
	if to == nil {
		l.emit(ir.Instr{Op: ir.Stop, Node: at})
		return
	}
	to.used = true
	l.endScopes(to.cleanups, nil)
	l.emit(ir.Instr{Op: ir.Exit, Node: at, More: l.more(ir.More{Target: to.block})})
}

// labelsOf yields the labels and cases that a statement starts with.
func labelsOf(s front.Stmt) iter.Seq[front.Stmt] {
	return func(yield func(front.Stmt) bool) {
		for at := s; ; {
			switch label := at.(type) {
			case *front.Label:
				at = label.Body
				if !yield(label) {
					return
				}
			case *front.Case:
				at = label.Body
				if !yield(label) {
					return
				}
			default:
				return
			}
		}
	}
}

func gotoLabels(s front.Stmt) (labels []*front.Label) {
	for label := range labelsOf(s) {
		if named, ok := label.(*front.Label); ok {
			labels = append(labels, named)
		}
	}
	return labels
}

// sequence lowers the statements of a block. A goto to a later one of them
// becomes an Exit, and one to an earlier one a Loop.
func (l *lowerer) sequence(stmts []front.Stmt) {
	if !slices.ContainsFunc(stmts, func(s front.Stmt) bool { _, is := s.(*front.Label); return is }) {
		for _, s := range stmts {
			l.stmt(s)
		}
		return
	}
	l.hoist(stmts)
	lastJump := map[*front.Label]int{}
	for i, s := range stmts {
		front.Inspect(s, func(n front.Node) bool {
			if jump, ok := n.(*front.Goto); ok {
				lastJump[jump.Target] = i + 1
			}
			_, isExpr := n.(front.Expr)
			return !isExpr
		})
	}
	l.stretches(split(stmts, 0, lastJump, false), lastJump)
}

// stretch is one statement, or those that a backward goto repeats.
type stretch struct {
	stmts   []front.Stmt
	offset  int // of the first in its block
	repeats bool
}

// split cuts statements into stretches. With inLoop, they are the body of the loop that the first one starts.
func split(stmts []front.Stmt, offset int, lastJump map[*front.Label]int, inLoop bool) (all []stretch) {
	reach := func(i int) (end int) {
		for _, label := range gotoLabels(stmts[i]) {
			end = max(end, lastJump[label]-offset)
		}
		return min(end, len(stmts))
	}
	for i := 0; i < len(stmts); {
		end, repeats := i+1, reach(i) > i && !(inLoop && i == 0)
		for j := i; repeats && j < end; j++ {
			end = max(end, reach(j))
		}
		all, i = append(all, stretch{stmts[i:end], offset + i, repeats}), end
	}
	return all
}

func (l *lowerer) stretches(all []stretch, lastJump map[*front.Label]int) {
	last := len(all) - 1
	for last > 0 && gotoLabels(all[last].stmts[0]) == nil {
		last--
	}
	if last > 0 {
		l.labelled(all[last].stmts[0], func() { l.stretches(all[:last], lastJump) })
	}
	for _, s := range all[last:] {
		if !s.repeats {
			l.stmt(s.stmts[0])
			continue
		}
		l.nest(ir.Instr{Op: ir.Loop, Node: s.stmts[0]}, func(loop *ir.Instr) {
			end := l.targetHere(loop)
			l.labelled(s.stmts[0], func() {
				l.stretches(split(s.stmts, s.offset, lastJump, true), lastJump)
				l.exit(end, s.stmts[0])
			})
		})
	}
}

// labelled lowers code from whose inside a goto to a label of s goes to its end.
func (l *lowerer) labelled(s front.Stmt, body func()) {
	if l.labels == nil {
		l.labels = map[*front.Label]*target{}
	}
	l.block(func(end *target) {
		for _, label := range gotoLabels(s) {
			defer func(outer *target) { l.labels[label] = outer }(l.labels[label])
			l.labels[label] = end
		}
		body()
	})
}

// hoist makes the slots of a block's variables, so that they outlast the Blocks that jumps need.
func (l *lowerer) hoist(stmts []front.Stmt) {
	if l.hoisted == nil {
		l.hoisted = map[*front.Var]*ir.Instr{}
	}
	for _, s := range stmts {
		for label := range labelsOf(s) {
			if named, ok := label.(*front.Label); ok {
				s = named.Body
			} else {
				s = label.(*front.Case).Body
			}
		}
		if decl, ok := s.(*front.DeclStmt); ok && !isBinding(decl.Vars) {
			for _, v := range decl.Vars {
				if v.Automatic() && !v.Type.IsReference() && l.hoisted[v] == nil {
					l.hoisted[v] = l.declare(v)
				}
			}
		}
	}
}

// switchStmt puts the code before each case into a Block, whose end the Switch at the very start goes to.
func (l *lowerer) switchStmt(s *front.Switch) {
	l.stmt(s.Init)
	dispatch := ir.Instr{Op: ir.Switch, X: l.value(s.Tag), Node: s.Tag, More: l.mores.New()}
	stmts := []front.Stmt{s.Body}
	if block, ok := s.Body.(*front.Block); ok {
		stmts = block.Stmts
	}
	l.hoist(stmts)
	var upTo func(end int)
	upTo = func(end int) {
		start := end - 1
		for start >= 0 && !startsCase(stmts[start]) {
			start--
		}
		if start < 0 {
			slices.Reverse(dispatch.Cases)
			l.emit(dispatch)
			return
		}
		l.block(func(here *target) {
			here.used = true
			l.addCases(dispatch.More, stmts[start], here.block)
			upTo(start)
		})
		l.scoped(func() { l.sequence(stmts[start:end]) })
	}
	outer := l.breaks
	l.block(func(end *target) {
		l.breaks, end.used, dispatch.Target = end, true, end.block
		upTo(len(stmts))
	})
	l.breaks = outer
}

func startsCase(s front.Stmt) bool {
	for label := range labelsOf(s) {
		if _, is := label.(*front.Case); is {
			return true
		}
	}
	return false
}

func (l *lowerer) addCases(dispatch *ir.More, s front.Stmt, to *ir.Instr) {
	value := func(e front.Expr) *ir.Instr {
		if n, known := l.unit.Int(e); known {
			return l.integer(n)
		}
		return l.named(l.unit.Text(e), 0)
	}
	for label := range labelsOf(s) {
		switch c, _ := label.(*front.Case); {
		case c == nil:
		case c.Value == nil:
			dispatch.Target = to
		case c.High == nil:
			dispatch.Cases = append(dispatch.Cases, ir.Case{Low: value(c.Value), Target: to})
		default:
			dispatch.Cases = append(dispatch.Cases, ir.Case{Low: value(c.Value), High: value(c.High), Target: to})
		}
	}
}
