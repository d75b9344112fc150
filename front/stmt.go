package front

// Stmt is a statement. A *Directive is one too.
type Stmt interface {
	Node
	stmt()
}

type (
	// BadStmt stands for text that could not be parsed. It may do anything.
	BadStmt struct{ Span }

	// Empty is a lone semicolon.
	Empty struct{ Span }

	// Block is { Stmts }.
	Block struct {
		Span
		Stmts []Stmt
	}

	// ExprStmt is X;.
	ExprStmt struct {
		Span
		X Expr
	}

	// DeclStmt is a declaration in a block. Vars is empty if it declares only
	// types or functions. Inspect visits each variable's Init.
	DeclStmt struct {
		Span
		Vars []*Var
	}

	// If is an if statement. A condition that declares a variable is in Init,
	// with Cond naming the variable; so too in While and Switch. In an
	// instance, the discarded branch of an if constexpr is Empty.
	If struct {
		Span
		Constexpr  bool
		Init       Stmt
		Cond       Expr
		Then, Else Stmt
	}

	// For is for (Init; Cond; Post) Body. Each part of the header may be nil.
	For struct {
		Span
		Init       Stmt // a DeclStmt or an ExprStmt
		Cond, Post Expr
		Body       Stmt
	}

	// RangeFor is for (Init; Var : Range) Body.
	RangeFor struct {
		Span
		Init     Stmt
		Var      *Var
		Bindings []*Var // of a structured binding
		Range    Expr
		Iterator *Type   // the type of the hidden iterator
		Calls    []*Func // begin, end and the iterator's operators, where known
		Body     Stmt
	}

	// While is while (Cond) Body.
	While struct {
		Span
		Init Stmt
		Cond Expr
		Body Stmt
	}

	// Do is do Body while (Cond);.
	Do struct {
		Span
		Body Stmt
		Cond Expr
	}

	// Switch is switch (Init; Tag) Body.
	Switch struct {
		Span
		Init Stmt
		Tag  Expr
		Body Stmt
	}

	// Case is case Value: Body, or default: Body if Value is nil. Body is the
	// one statement after the colon.
	Case struct {
		Span
		Value, High Expr // High ends a GNU range
		Body        Stmt
	}

	// Label is Name: Body.
	Label struct {
		Span
		Name string
		Body Stmt
	}

	// Goto is goto Name;, or goto *X;.
	Goto struct {
		Span
		Name   string
		Target *Label // nil if computed or not found
		X      Expr
	}

	// Break is break;.
	Break struct{ Span }

	// Continue is continue;.
	Continue struct{ Span }

	// Return is return X; or co_return X;. X may be nil.
	Return struct {
		Span
		X Expr
	}

	// Try is a try block.
	Try struct {
		Span
		Body     *Block
		Handlers []*Catch
	}

	// Catch is one handler; Var is nil in catch (...).
	Catch struct {
		Span
		Var  *Var
		Body *Block
	}

	// Asm is an inline assembly statement.
	Asm struct {
		Span
		Text            string
		Outputs, Inputs []Expr
		Labels          []*Goto
	}
)

func (*BadStmt) stmt()   {}
func (*Empty) stmt()     {}
func (*Block) stmt()     {}
func (*ExprStmt) stmt()  {}
func (*DeclStmt) stmt()  {}
func (*If) stmt()        {}
func (*For) stmt()       {}
func (*RangeFor) stmt()  {}
func (*While) stmt()     {}
func (*Do) stmt()        {}
func (*Switch) stmt()    {}
func (*Case) stmt()      {}
func (*Label) stmt()     {}
func (*Goto) stmt()      {}
func (*Break) stmt()     {}
func (*Continue) stmt()  {}
func (*Return) stmt()    {}
func (*Try) stmt()       {}
func (*Asm) stmt()       {}
func (*Directive) stmt() {}
