package flow

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

type builder struct {
	unit              *front.Unit
	graph             *Graph
	current           *Block
	breaks, continues *Block
	dispatch          *Block // the block that the innermost switch branches from
	hasDefault        bool
	handlers          *Block // where a throw goes
	labels            map[*front.Label]*Block
}

func build(u *front.Unit, f *front.Func) *Graph {
	g := &Graph{Entry: &Block{}, Exit: &Block{}}
	b := &builder{unit: u, graph: g, current: g.Entry, labels: map[*front.Label]*Block{}}
	for _, init := range f.Inits {
		b.add(init)
	}
	b.stmt(f.Body)
	b.jump(g.Exit)
	g.number()
	return g
}

// number lists the reachable blocks.
func (g *Graph) number() {
	order := postorder(g.Entry)
	order = slices.DeleteFunc(order, func(b *Block) bool { return b == g.Exit })
	slices.Reverse(order)
	g.Blocks = append(order, g.Exit)
	for i, block := range g.Blocks {
		block.Index = i
	}
}

func postorder(root *Block) []*Block {
	type frame struct {
		block *Block
		left  []*Block
	}
	var order []*Block
	seen := map[*Block]bool{root: true}
	for stack := []frame{{root, root.Succs}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.left) == 0 {
			order, stack = append(order, top.block), stack[:len(stack)-1]
			continue
		}
		// Taking the last first leaves the reversed order close to the source's.
		block := top.left[len(top.left)-1]
		top.left = top.left[:len(top.left)-1]
		if !seen[block] {
			seen[block] = true
			stack = append(stack, frame{block, block.Succs})
		}
	}
	return order
}

func (b *builder) add(n front.Node) {
	if n != nil {
		b.current.Nodes = append(b.current.Nodes, n)
	}
}

// jump ends the current block. What follows is unreachable until a label.
func (b *builder) jump(to *Block) {
	if to != nil {
		b.current.Succs = append(b.current.Succs, to)
	}
	b.current = &Block{}
}

func (b *builder) fallInto(block *Block) {
	b.jump(block)
	b.current = block
}

func (b *builder) branch(cond front.Expr, yes, no *Block) {
	if cond == nil {
		b.jump(yes)
		return
	}
	b.add(cond)
	switch value, known := b.unit.Int(cond); {
	case !known:
		b.current.Succs = []*Block{yes, no}
		b.jump(nil)
	case value != 0:
		b.jump(yes)
	default:
		b.jump(no)
	}
}

func (b *builder) label(l *front.Label) *Block {
	if b.labels[l] == nil {
		b.labels[l] = &Block{}
	}
	return b.labels[l]
}

func (b *builder) stmt(s front.Stmt) {
	switch s := s.(type) {
	case *front.Block:
		for _, inner := range s.Stmts {
			b.stmt(inner)
		}
	case *front.ExprStmt:
		b.add(s.X)
		if _, throws := front.Unparen(s.X).(*front.Throw); throws {
			b.jump(b.handlers)
		} else if neverReturns(s.X) {
			b.jump(nil)
		}
	case *front.DeclStmt:
		for _, v := range s.Vars {
			b.add(&Declare{Span: front.Span{First: v.Pos, Last: s.Last}, Var: v})
		}
	case *front.If:
		then, otherwise, done := &Block{}, &Block{}, &Block{}
		b.stmt(s.Init)
		b.branch(s.Cond, then, otherwise)
		b.current = then
		b.stmt(s.Then)
		b.jump(done)
		b.current = otherwise
		b.stmt(s.Else)
		b.fallInto(done)
	case *front.For, *front.RangeFor, *front.While, *front.Do:
		b.loop(s)
	case *front.Switch:
		b.switchStmt(s)
	case *front.Case:
		b.fallInto(&Block{})
		if b.dispatch != nil {
			b.dispatch.Succs = append(b.dispatch.Succs, b.current)
			b.hasDefault = b.hasDefault || s.Value == nil
		}
		b.stmt(s.Body)
	case *front.Label:
		b.fallInto(b.label(s))
		b.stmt(s.Body)
	case *front.Goto:
		if s.Target == nil {
			b.graph.Unknown = true
			b.jump(nil)
		} else {
			b.jump(b.label(s.Target))
		}
	case *front.Break:
		b.jump(b.breaks)
	case *front.Continue:
		b.jump(b.continues)
	case *front.Return:
		b.add(s)
		b.jump(b.graph.Exit)
	case *front.Try:
		b.try(s)
	case *front.Asm:
		b.add(s)
		b.graph.Unknown = b.graph.Unknown || len(s.Labels) > 0
	case *front.BadStmt:
		b.add(s)
		b.graph.Unknown = true
	case *front.Directive:
		if s.Body == nil {
			b.add(s)
			return
		}
		b.add(&Enter{Span: s.Header, Directive: s})
		b.stmt(s.Body)
		b.add(&Leave{Span: front.Span{First: s.Last, Last: s.Last}, Directive: s})
	}
}

// neverReturns reports whether e is a call of a function declared not to return.
func neverReturns(e front.Expr) bool {
	f := front.Callee(front.Unparen(e))
	return f != nil && (f.Attr("noreturn") != nil || f.Attr("Noreturn") != nil)
}

func (b *builder) loop(s front.Stmt) {
	head, body, next, done := &Block{}, &Block{}, &Block{}, &Block{}
	run := func(inner front.Stmt) {
		breaks, continues := b.breaks, b.continues
		b.breaks, b.continues, b.current = done, next, body
		b.stmt(inner)
		b.breaks, b.continues = breaks, continues
		b.fallInto(next)
	}
	switch s := s.(type) {
	case *front.For:
		b.stmt(s.Init)
		b.fallInto(head)
		b.branch(s.Cond, body, done)
		run(s.Body)
		b.add(s.Post)
		b.jump(head)
	case *front.While:
		b.fallInto(head)
		b.stmt(s.Init)
		b.branch(s.Cond, body, done)
		run(s.Body)
		b.jump(head)
	case *front.Do:
		b.jump(body)
		run(s.Body)
		b.branch(s.Cond, body, done)
	case *front.RangeFor:
		b.stmt(s.Init)
		b.add(s.Range)
		b.jump(head)
		head.Succs = []*Block{body, done}
		body.Nodes = []front.Node{&Next{Span: s.Span}}
		run(s.Body)
		b.jump(head)
	}
	b.current = done
}

func (b *builder) switchStmt(s *front.Switch) {
	b.stmt(s.Init)
	b.add(s.Tag)
	breaks, dispatch, hasDefault := b.breaks, b.dispatch, b.hasDefault
	b.breaks, b.dispatch, b.hasDefault = &Block{}, b.current, false
	b.jump(nil)
	b.stmt(s.Body)
	if !b.hasDefault {
		b.dispatch.Succs = append(b.dispatch.Succs, b.breaks)
	}
	b.fallInto(b.breaks)
	b.breaks, b.dispatch, b.hasDefault = breaks, dispatch, hasDefault
}

// try lets the handlers follow the start of the body, its end and each throw.
func (b *builder) try(s *front.Try) {
	outer, handlers, done := b.handlers, &Block{}, &Block{}
	mayThrow := func(normal *Block) {
		b.current.Succs = []*Block{normal, handlers}
		b.current = normal
	}
	mayThrow(&Block{})
	b.handlers = handlers
	b.stmt(s.Body)
	b.handlers = outer
	mayThrow(done)
	for _, handler := range s.Handlers {
		b.current = &Block{}
		handlers.Succs = append(handlers.Succs, b.current)
		b.stmt(handler.Body)
		b.jump(done)
	}
	b.current = done
}
