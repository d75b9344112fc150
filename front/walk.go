package front

// Inspect calls visit for n and, where visit returns true, for the nodes
// below it in source order. It leaves out lambda bodies and unevaluated
// operands. A nil n is passed over.
func Inspect(n Node, visit func(Node) bool) {
	var walk func(Node)
	walk = func(n Node) {
		if visit(n) {
			Children(n, walk)
		}
	}
	if !isNil(n) {
		walk(n)
	}
}

// InspectFunc inspects a function's member initialisers and then its body.
func InspectFunc(f *Func, visit func(Node) bool) {
	for _, init := range f.Inits {
		Inspect(init, visit)
	}
	Inspect(f.Body, visit)
}

func isNil(n Node) bool {
	block, isBlock := n.(*Block)
	return n == nil || isBlock && block == nil
}

func each[N Node](visit func(Node), nodes ...N) {
	for _, n := range nodes {
		if Node(n) != nil {
			visit(n)
		}
	}
}

// Children calls visit for each node directly below n, in source order.
func Children(n Node, visit func(Node)) {
	// One switch over concrete types is a single jump, and every check runs through it.
	switch n := n.(type) {
	case *Binary:
		visit(n.X)
		visit(n.Y)
	case *Index:
		visit(n.X)
		visit(n.Index)
	case *Paren:
		visit(n.X)
	case *Unary:
		visit(n.X)
	case *Member:
		visit(n.X)
	case *Cast:
		visit(n.X)
	case *Call:
		visit(n.Fun)
		if n.Launch != nil {
			visit(n.Launch)
		}
		each(visit, n.Args...)
	case *Conditional:
		each(visit, n.Cond, n.Then, n.Else)
	case *Section:
		each(visit, n.X, n.Lower, n.Length, n.Stride)
	case *Shape:
		each(visit, n.Dims...)
		visit(n.X)
	case *Construct:
		each(visit, n.Args...)
	case *InitList:
		each(visit, n.Elems...)
	case *New:
		each(visit, n.Placement...)
		each(visit, n.Count, n.Init)
	case *Delete:
		visit(n.X)
	case *Throw:
		each(visit, n.X)
	case *Lambda:
		for _, capture := range n.Captures {
			each(visit, capture.Init)
		}
	case *StmtExpr:
		visit(n.Body)
	case *Opaque:
		each(visit, n.Operands...)
	case *Block:
		each(visit, n.Stmts...)
	case *ExprStmt:
		visit(n.X)
	case *DeclStmt:
		for _, v := range n.Vars {
			for t := v.Type; t.Kind == Array && t.Alias == nil; t = t.Elem {
				if t.Len == VariableLength {
					each(visit, t.LenExpr)
				}
			}
			each(visit, v.Init)
		}
	case *If:
		each[Node](visit, n.Init, n.Cond, n.Then, n.Else)
	case *For:
		each[Node](visit, n.Init, n.Cond, n.Post, n.Body)
	case *RangeFor:
		each[Node](visit, n.Init, n.Range, n.Body)
	case *While:
		each[Node](visit, n.Init, n.Cond, n.Body)
	case *Do:
		each[Node](visit, n.Body, n.Cond)
	case *Switch:
		each[Node](visit, n.Init, n.Tag, n.Body)
	case *Case:
		each[Node](visit, n.Value, n.High, n.Body)
	case *Label:
		visit(n.Body)
	case *Goto:
		each(visit, n.X)
	case *Return:
		each(visit, n.X)
	case *Try:
		visit(n.Body)
		each(visit, n.Handlers...)
	case *Asm:
		each(visit, n.Outputs...)
		each(visit, n.Inputs...)
		each(visit, n.Labels...)
	case *Directive, *Clause, *Modifier:
		directiveChildren(n, visit)
	case *Launch:
		each(visit, n.Args...)
	case *MemberInit:
		each(visit, n.Init)
	case *Catch:
		visit(n.Body)
	case *Ident, *Literal:
	default:
		fortranChildren(n, visit)
	}
}
