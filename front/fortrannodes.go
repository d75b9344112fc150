package front

// A Fortran reading shares these nodes with C: Literal, Ident, Paren, Unary,
// Binary, Conditional, Member, Call, Launch, Opaque and BadExpr; Block,
// ExprStmt (of a call statement), If, Label, Goto, Return, Empty (continue),
// BadStmt and Directive. The rest are in this file.
//
// Names are in lower case. An Ident has no Object if its name may come from a
// module or an included file that was not found. No conversion has a node.
//
// Relational operators are spelled as in C, so .ne. and /= are "!=". The others
// are + - * / ** // .not. .and. .or. .eqv. .neqv. and the program's own .name.
// An operation on arrays has an array's type. Unary.Func and Binary.Func are
// set for a defined operation that could be resolved.

type (
	// ArrayRef is X(Subscripts): an element, or a section if a subscript is a
	// *Triplet or an array.
	ArrayRef struct {
		Typed
		X          Expr
		Subscripts []Expr
	}

	// Triplet is Lower:Upper:Stride, as a subscript, the range of a case, or
	// bounds in allocate or a pointer assignment. Parts that are left out are nil.
	Triplet struct {
		Typed
		Lower, Upper, Stride Expr
	}

	// Substring is X(Range), where X is of type character.
	Substring struct {
		Typed
		X     Expr
		Range *Triplet
	}

	// Coindexed is X[Cosubscripts].
	Coindexed struct {
		Typed
		X            Expr
		Cosubscripts []Expr
	}

	// Inquiry is X%Name where that is no component: the part re or im of a
	// complex value, or a type parameter such as kind or len.
	Inquiry struct {
		Typed
		X    Expr
		Name string
	}

	// Applied is X(Args) where X is not known, so that it may be an array or a function.
	Applied struct {
		Typed
		X    Expr
		Args []Expr
	}

	// KeywordArg is Name=X among arguments or specifiers. It has the type of X.
	KeywordArg struct {
		Typed
		Name string
		X    Expr
	}

	// Constructed is a value made of Elems: an array constructor, a structure
	// constructor or a complex literal, as its type says.
	Constructed struct {
		Typed
		Elems []Expr
	}

	// ImpliedDo is (Elems, Control) in an array constructor or an input or output list.
	ImpliedDo struct {
		Typed
		Elems   []Expr
		Control *LoopControl
	}

	// LoopControl is Counter = Start, Stop, Step. Stop is included, and Step may
	// be nil. All three are evaluated once, before the loop.
	LoopControl struct {
		Span
		Counter           *Ident
		Start, Stop, Step Expr
	}
)

type (
	// Assign is X = Y, or X => Y if Pointer is set. X may be a whole array or a
	// section, and an allocatable X may be allocated by it.
	Assign struct {
		Span
		X, Y    Expr
		Pointer bool
		Func    *Func // the defined assignment, if one was chosen
	}

	// DoLoop is a counted do loop.
	DoLoop struct {
		Span
		Control *LoopControl
		Body    *Block
	}

	// DoWhile is do while (Cond), or a do without control if Cond is nil.
	DoWhile struct {
		Span
		Cond Expr
		Body *Block
	}

	// DoConcurrent is do concurrent, or forall. Its counters are variables of its own.
	DoConcurrent struct {
		Span
		Forall   bool
		Controls []*LoopControl
		Mask     Expr // may be nil
		// Locality holds clauses named local, local_init, shared, reduce and
		// default. The body names the variables outside, as that of a directive does.
		Locality []*Clause
		Body     *Block
	}

	// KernelLoop is a loop under CUDA Fortran's !$cuf kernel do.
	KernelLoop struct {
		Span
		Depth      Expr    // how many loops it maps; nil for one
		Launch     *Launch // may be nil; a * in it is an *Opaque
		Reductions []*Clause
		Body       Stmt // the next statement, or nil
	}

	// Where assigns under a mask. Else is nil, a *Block, or a *Where for an elsewhere with a mask.
	Where struct {
		Span
		Mask Expr
		Then *Block
		Else Stmt
	}

	// Select is select case, select type or select rank. No arm falls through.
	Select struct {
		Span
		Keyword string // "case", "type" or "rank"
		X       Expr
		Arms    []*Arm
	}

	// Arm is one arm of a Select.
	Arm struct {
		Span
		Default bool
		Values  []Expr // of a case or rank; a range is a *Triplet
		Var     *Var   // of select type and select rank: the selector's name in this arm
		Body    *Block
	}

	// Scoped is a construct with variables of its own: block or associate. It
	// also stands for critical and change team, which have none.
	Scoped struct {
		Span
		Keyword string
		Vars    []*Var // those of associate have a Selector
		Body    *Block
	}

	// Exit is exit, or cycle if Cycle is set.
	Exit struct {
		Span
		Cycle bool
		// Target is the construct that it leaves or continues: a loop, or a named
		// *If, *Select or *Scoped. It is nil if there is none.
		Target Stmt
	}

	// Branch goes to one of Targets by the value of X: a computed or assigned
	// go to, or an arithmetic if. After a call with alternate returns, X is the call.
	Branch struct {
		Span
		Keyword string // "goto", "assigned", "if" or "call"
		X       Expr
		Targets []*Goto
	}

	// Allocation is an allocate, deallocate or nullify statement. An object that
	// is given bounds is an *ArrayRef, whose subscripts are upper bounds or triplets.
	Allocation struct {
		Span
		Keyword string
		Objects []Expr
		Options []*KeywordArg
	}

	// InputOutput is read, write, print, open and their kin. A * is an *Opaque.
	InputOutput struct {
		Span
		Keyword    string
		Specifiers []Expr  // the unit and the format if they have no keyword, then *KeywordArg
		Items      []Expr  // what read defines, or write and print use
		Targets    []*Goto // of err=, end= and eor=
	}

	// Action is a statement that is a keyword and its operands: stop, errorstop,
	// pause, assign, and those that control images, such as syncall.
	Action struct {
		Span
		Keyword string
		Args    []Expr
	}

	// Entry is the place at which a call of Func begins.
	Entry struct {
		Span
		Func *Func
	}
)

func (*Assign) stmt()       {}
func (*DoLoop) stmt()       {}
func (*DoWhile) stmt()      {}
func (*DoConcurrent) stmt() {}
func (*KernelLoop) stmt()   {}
func (*Where) stmt()        {}
func (*Select) stmt()       {}
func (*Scoped) stmt()       {}
func (*Exit) stmt()         {}
func (*Branch) stmt()       {}
func (*Allocation) stmt()   {}
func (*InputOutput) stmt()  {}
func (*Action) stmt()       {}
func (*Entry) stmt()        {}

// Actuals returns the arguments of a Fortran call in the order of the callee's
// Params, without their keywords and with nil for those that are absent. The
// object of a type-bound call is among them. If the callee's parameters are not
// known, they are in the order written.
func (c *Call) Actuals() []Expr {
	var params []*Var
	if c.Func != nil {
		params = c.Func.Params
	}
	actuals := make([]Expr, len(params))
	place := func(name string, arg Expr) {
		for i, param := range params {
			if actuals[i] == nil && (name == "" || name == param.Name) {
				actuals[i] = arg
				return
			}
		}
		actuals = append(actuals, arg)
	}
	if member, ok := c.Fun.(*Member); ok {
		if binding, ok := member.Object.(*Binding); ok && !binding.NoPass {
			place(binding.Pass, member.X)
		}
	}
	for _, arg := range c.Args {
		if keyword, ok := arg.(*KeywordArg); ok {
			place(keyword.Name, keyword.X)
		} else {
			place("", arg)
		}
	}
	return actuals
}

func fortranChildren(n Node, visit func(Node)) {
	switch n := n.(type) {
	case *ArrayRef:
		visit(n.X)
		each(visit, n.Subscripts...)
	case *Triplet:
		each(visit, n.Lower, n.Upper, n.Stride)
	case *Substring:
		visit(n.X)
		visit(n.Range)
	case *Coindexed:
		visit(n.X)
		each(visit, n.Cosubscripts...)
	case *Inquiry:
		visit(n.X)
	case *Applied:
		visit(n.X)
		each(visit, n.Args...)
	case *KeywordArg:
		visit(n.X)
	case *Constructed:
		each(visit, n.Elems...)
	case *ImpliedDo:
		each(visit, n.Elems...)
		visit(n.Control)
	case *LoopControl:
		visit(n.Counter)
		each(visit, n.Start, n.Stop, n.Step)
	case *Assign:
		visit(n.X)
		visit(n.Y)
	case *DoLoop:
		visit(n.Control)
		visit(n.Body)
	case *DoWhile:
		each[Node](visit, n.Cond, n.Body)
	case *DoConcurrent:
		each(visit, n.Controls...)
		each(visit, n.Mask)
		each(visit, n.Locality...)
		visit(n.Body)
	case *KernelLoop:
		each(visit, n.Depth)
		if n.Launch != nil {
			visit(n.Launch)
		}
		each(visit, n.Reductions...)
		each(visit, n.Body)
	case *Where:
		each[Node](visit, n.Mask, n.Then, n.Else)
	case *Select:
		visit(n.X)
		each(visit, n.Arms...)
	case *Arm:
		each(visit, n.Values...)
		visit(n.Body)
	case *Scoped:
		for _, v := range n.Vars {
			each(visit, v.Fortran.Selector)
		}
		visit(n.Body)
	case *Branch:
		visit(n.X)
		each(visit, n.Targets...)
	case *Allocation:
		each(visit, n.Objects...)
		each(visit, n.Options...)
	case *InputOutput:
		each(visit, n.Specifiers...)
		each(visit, n.Targets...)
		each(visit, n.Items...)
	case *Action:
		each(visit, n.Args...)
	}
}

// BaseVar returns the variable that a Fortran designator names or is a part
// of: a in a(i)%b(:). It returns nil for any other expression.
func BaseVar(e Expr) *Var {
	for {
		switch x := e.(type) {
		case *Ident:
			v, _ := x.Object.(*Var)
			return v
		case *ArrayRef:
			e = x.X
		case *Member:
			e = x.X
		case *Substring:
			e = x.X
		case *Coindexed:
			e = x.X
		case *Inquiry:
			e = x.X
		case *Applied:
			e = x.X
		default:
			return nil
		}
	}
}
