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
	switch n := n.(type) {
	case *Ident, *Literal:
	case Expr:
		exprChildren(n, visit)
	case *Directive, *Clause, *Modifier:
		directiveChildren(n, visit)
	case Stmt:
		stmtChildren(n, visit)
	case *Launch:
		each(visit, n.Args...)
	case *MemberInit:
		each(visit, n.Init)
	case *Catch:
		visit(n.Body)
	}
}

func exprChildren(e Expr, visit func(Node)) {
	switch e := e.(type) {
	case *Binary:
		visit(e.X)
		visit(e.Y)
	case *Index:
		visit(e.X)
		visit(e.Index)
	case *Paren:
		visit(e.X)
	case *Unary:
		visit(e.X)
	case *Member:
		visit(e.X)
	case *Cast:
		visit(e.X)
	case *Call:
		visit(e.Fun)
		if e.Launch != nil {
			visit(e.Launch)
		}
		each(visit, e.Args...)
	case *Conditional:
		each(visit, e.Cond, e.Then, e.Else)
	case *Section:
		each(visit, e.X, e.Lower, e.Length, e.Stride)
	case *Shape:
		each(visit, e.Dims...)
		visit(e.X)
	case *Construct:
		each(visit, e.Args...)
	case *InitList:
		each(visit, e.Elems...)
	case *New:
		each(visit, e.Placement...)
		each(visit, e.Count, e.Init)
	case *Delete:
		visit(e.X)
	case *Throw:
		each(visit, e.X)
	case *Lambda:
		for _, capture := range e.Captures {
			each(visit, capture.Init)
		}
	case *StmtExpr:
		visit(e.Body)
	case *Opaque:
		each(visit, e.Operands...)
	}
}

func stmtChildren(s Stmt, visit func(Node)) {
	switch s := s.(type) {
	case *Block:
		each(visit, s.Stmts...)
	case *ExprStmt:
		visit(s.X)
	case *DeclStmt:
		for _, v := range s.Vars {
			for t := v.Type; t.Kind == Array && t.Alias == nil; t = t.Elem {
				if t.Len == VariableLength {
					each(visit, t.LenExpr)
				}
			}
			each(visit, v.Init)
		}
	case *If:
		each[Node](visit, s.Init, s.Cond, s.Then, s.Else)
	case *For:
		each[Node](visit, s.Init, s.Cond, s.Post, s.Body)
	case *RangeFor:
		each[Node](visit, s.Init, s.Range, s.Body)
	case *While:
		each[Node](visit, s.Init, s.Cond, s.Body)
	case *Do:
		each[Node](visit, s.Body, s.Cond)
	case *Switch:
		each[Node](visit, s.Init, s.Tag, s.Body)
	case *Case:
		each[Node](visit, s.Value, s.High, s.Body)
	case *Label:
		visit(s.Body)
	case *Goto:
		each(visit, s.X)
	case *Return:
		each(visit, s.X)
	case *Try:
		visit(s.Body)
		each(visit, s.Handlers...)
	case *Asm:
		each(visit, s.Outputs...)
		each(visit, s.Inputs...)
		each(visit, s.Labels...)
	}
}
