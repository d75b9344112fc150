package front

// Node is a node of the syntax tree.
type Node interface {
	Pos() Pos
	End() Pos
}

// Expr is a typed expression. Built-in conversions have no nodes; those that
// call a function appear as an implicit Cast or Construct.
type Expr interface {
	Node
	// Type is never nil and never a reference. Arrays have not decayed.
	Type() *Type
	// LValue reports whether the expression designates an object or function.
	LValue() bool
}

// Typed is the part that all expressions share.
type Typed struct {
	Span
	T        *Type
	IsLValue bool
}

// Type returns the expression's type.
func (t *Typed) Type() *Type { return t.T }

// LValue reports whether the expression is an lvalue.
func (t *Typed) LValue() bool { return t.IsLValue }

// Op is an operator as it is spelled: "+", "<<=", "++", ",".
type Op string

// Assigns reports whether op is = or a compound assignment.
func (op Op) Assigns() bool { return op != "" && op[len(op)-1] == '=' && !op.Compares() }

// Compares reports whether op is a relational or equality operator.
func (op Op) Compares() bool {
	return op == "<" || op == "<=" || op == ">" || op == ">=" || op == "==" || op == "!="
}

// LiteralKind is the kind of a literal.
type LiteralKind uint8

const (
	IntLiteral LiteralKind = iota
	FloatLiteral
	CharLiteral
	StringLiteral
	BoolLiteral
	NullLiteral
)

type (
	// BadExpr stands for text that could not be parsed or is invalid. Inside
	// a directive, a Fault has been recorded for it.
	BadExpr struct{ Typed }

	// Literal is a literal, or a value that the front end has worked out, such
	// as sizeof...(T) or a type trait.
	Literal struct {
		Typed
		Kind  LiteralKind
		Text  string // of a string: its contents, with adjacent ones joined
		Value Value
	}

	// Ident is a name, perhaps qualified. A field named without an object
	// inside a member function is a Member of an implicit This instead.
	Ident struct {
		Typed
		Name      string // the last component
		Qualified bool
		Object    Object  // nil if unknown, or if overloads leave it open
		Overloads []*Func // the functions and templates that the name could mean
	}

	// This is the pointer this.
	This struct {
		Typed
		Implicit bool
	}

	// Paren is (X).
	Paren struct {
		Typed
		X Expr
	}

	// Unary is one of + - ! ~ * & ++ --, or __real__ or __imag__.
	Unary struct {
		Typed
		Op      Op
		Postfix bool
		X       Expr
		Func    *Func // the overloaded operator, if one was chosen
	}

	// Binary is any binary operator, assignments and the comma included.
	Binary struct {
		Typed
		Op    Op
		OpPos Pos
		X, Y  Expr
		Func  *Func // the overloaded operator, if one was chosen
	}

	// Conditional is Cond ? Then : Else. Then is nil in GNU's a ?: b.
	Conditional struct {
		Typed
		Cond, Then, Else Expr
	}

	// Index is X[Index].
	Index struct {
		Typed
		X, Index Expr
		Func     *Func // the overloaded operator, if one was chosen
	}

	// Section is an array section X[Lower:Length:Stride] in a directive. Parts
	// that are left out are nil. Its type is that of one element.
	Section struct {
		Typed
		X, Lower, Length, Stride Expr
		Colon, SecondColon       Pos
	}

	// Shape is OpenMP's array shaping ([a][b])X.
	Shape struct {
		Typed
		Dims []Expr
		X    Expr
	}

	// Member is X.Name or X->Name. An overloaded -> is a Unary "->" in X.
	Member struct {
		Typed
		X       Expr
		Arrow   bool
		Name    string
		NamePos Pos
		Object  Object // a *Var, *Func or *Enumerator; nil if unknown
	}

	// Call is a call or a kernel launch. For a method, Fun is the Member; for
	// an object with a call operator, Fun is that object.
	Call struct {
		Typed
		Fun Expr
		// Args are the written arguments; Func.Params has the defaults of the rest.
		Args []Expr
		// Func is the callee, even if it cannot run on the caller's side. It is
		// nil if unknown or called through a pointer.
		Func   *Func
		Launch *Launch
	}

	// Launch is the <<<grid, block, bytes, stream>>> of a call, as written.
	Launch struct {
		Span
		Args []Expr
	}

	// Cast converts X to the expression's type.
	Cast struct {
		Typed
		// Keyword is "static_cast" or the like, and "" for (T)x and T(x).
		Keyword  string
		X        Expr
		Implicit bool
		Func     *Func // the conversion function, if one is called
	}

	// Construct makes an object of a class by a constructor, or is T().
	Construct struct {
		Typed
		Args     []Expr
		Func     *Func // nil if unknown, or if the type is no class
		Implicit bool  // the type is not named here
	}

	// InitList is a braced list that no constructor takes, or a compound literal.
	InitList struct {
		Typed
		Elems []Expr // without their designators
		// Designated is set if any element has a designator.
		Designated bool
	}

	// Unevaluated is sizeof, alignof, typeid or noexcept. Inspect does not
	// visit its operand.
	Unevaluated struct {
		Typed
		Keyword string
		X       Expr  // nil if the operand is a type
		Operand *Type // the operand's type
	}

	// New is a new-expression.
	New struct {
		Typed
		Placement []Expr
		Count     Expr  // of new T[Count]
		Init      Expr  // may be nil
		Func      *Func // the operator new, unless it is the built-in one
	}

	// Delete is a delete-expression.
	Delete struct {
		Typed
		Array      bool
		X          Expr
		Destructor *Func
		Func       *Func // the operator delete, unless it is the built-in one
	}

	// Throw is throw X; X is nil when it rethrows.
	Throw struct {
		Typed
		X Expr
	}

	// Lambda is a lambda expression. Its body is Func.Body, where captured
	// variables are the enclosing function's own objects. Inspect does not
	// enter the body, since Func is one of the unit's functions.
	Lambda struct {
		Typed
		Func     *Func
		Default  Op         // "=", "&" or ""
		Captures []*Capture // implicit ones too
		Mutable  bool
	}

	// Capture is one capture of a lambda.
	Capture struct {
		Pos      Pos  // in the capture list, or of the first use
		Var      *Var // nil for this and *this
		ByRef    bool // also set for this, but not for *this
		Implicit bool
		Init     Expr // of an init-capture, which declares Var
	}

	// StmtExpr is GNU's ({ ... }).
	StmtExpr struct {
		Typed
		Body *Block
	}

	// Opaque is a valid expression whose meaning is not modelled, such as an
	// unexpanded pack, a fold in a template as written, or co_await.
	Opaque struct {
		Typed
		Operands []Expr
	}
)

// Unparen returns e without the parentheses around it.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}

// VarOf returns the variable that e names, or the field of this that it
// names, looking through parentheses. Otherwise it returns nil.
func VarOf(e Expr) *Var {
	var object Object
	switch e := Unparen(e).(type) {
	case *Ident:
		object = e.Object
	case *Member:
		if _, ofThis := Unparen(e.X).(*This); ofThis {
			object = e.Object
		}
	}
	v, _ := object.(*Var)
	return v
}

// Callee returns the function that n itself calls, or nil. For a Delete that
// is the destructor; its operator is in Delete.Func.
func Callee(n Node) *Func {
	switch n := n.(type) {
	case *Call:
		return n.Func
	case *Unary:
		return n.Func
	case *Binary:
		return n.Func
	case *Index:
		return n.Func
	case *Cast:
		return n.Func
	case *Construct:
		return n.Func
	case *New:
		return n.Func
	case *Delete:
		return n.Destructor
	}
	return nil
}
