// Package ir is the one form in which the bug checks see what code does at run
// time, whatever language or library it was written in.
//
// The form is structured: branches, loops and parallel constructs hold lists of
// instructions, and the only jump is an Exit from an enclosing Block or Loop.
// Variables stay in memory, as Slots. An instruction that has a result is its
// own operand, and every instruction keeps the node that it came from.
package ir

import "github.com/hpcvet/hpcvet/front"

// Func is a lowered function.
type Func struct {
	Source *front.Func
	Body   []*Instr
	// Hosted lists the variables of its host that an internal procedure uses. Their addresses follow its arguments.
	Hosted []*front.Var
	// Results is the number of instructions that have an ID.
	Results int
}

// Program gives the lowered functions of one reading.
type Program interface {
	// HasBody reports whether a body of fn is in sight.
	HasBody(fn *front.Func) bool
	// Lowered returns nil if none is.
	Lowered(fn *front.Func) *Func
}

// Instr is one instruction. The comment on each Op says which fields it uses.
type Instr struct {
	Op      Op
	ID      int32 // numbers it within its function, unless it is a constant
	Flags   Flags
	N       int64
	X, Y, Z *Instr
	// Type is that of the result, or of the object that an address or an access is about.
	Type *front.Type
	Var  *front.Var
	Node front.Node
	By   front.Expr // the assignment or call that an access is part of
	*More
}

// More holds the fields that few instructions use. It is never nil, and the
// instructions that use none share one.
type More struct {
	Args       []*Instr
	Body, Else []*Instr
	Target     *Instr
	Cases      []Case
	Items      []Item
	Func       *front.Func
	Name       string
	Directive  *front.Directive
	Clause     *front.Clause
	// Written holds the arguments of a call as they are written, and Config those between <<< and >>>.
	Written, Config []front.Expr
	// ByAddress has a bit for each argument that is passed as its address, and
	// ReadOnly one for each through which the callee may not write.
	ByAddress, ReadOnly ArgSet
}

// ArgSet is a set of argument positions. Those past its width are never in it.
type ArgSet uint64

// Has reports whether position i is in the set.
func (s ArgSet) Has(i int) bool { return s>>i&1 != 0 }

// Case sends the values from Low to High to the end of a Block.
type Case struct {
	Low, High *Instr
	Target    *Instr
}

// Item is one piece of memory that an instruction maps, copies or depends on.
type Item struct {
	Addr   *Instr // of its first element
	Length *Instr // in elements; nil for a whole object, or if it is not known
	Type   *front.Type
	Node   front.Node    // as written; the first use, for a variable that no clause lists
	Clause *front.Clause // nil if none lists it
	Kind   string        // of a dependence: "in", "out" and so on
	Does   Moves
}

// Moves says what happens to an Item that is mapped.
type Moves uint16

const (
	CopiesIn Moves = 1 << iota
	CopiesOut
	Always // even if it is on the device already
	Zeroes
	Deletes // it ends the mapping, however many hold it
	NeedsPresence
	Implicit    // no clause lists it
	IsSection   // Node is a section, whose Length was written
	OnlyPointer // a pointer without a section: Addr is what it points to
	Unsure      // it may or may not happen
	Untracked   // it takes in more than Addr says, such as what the elements point to
)

// Has reports whether the instruction has any of the flags.
func (in *Instr) Has(flags Flags) bool { return in.Flags&flags != 0 }

// Root returns the address that in is a field or an element of, or else in.
func (in *Instr) Root() *Instr {
	for in.Op == FieldAddr || in.Op == IndexAddr {
		in = in.X
	}
	return in
}

// Bare returns a value without the conversions around it.
func (in *Instr) Bare() *Instr {
	for in.Op == Wrap || in.Op == ToFloat || in.Op == ToInt || in.Op == Truth {
		in = in.X
	}
	if in.Op == Pure && in.Name == AllElements {
		return in.Args[0]
	}
	return in
}

// Operands calls visit for each value that in uses.
func (in *Instr) Operands(visit func(*Instr)) {
	for _, operand := range [...]*Instr{in.X, in.Y, in.Z} {
		if operand != nil {
			visit(operand)
		}
	}
	for _, arg := range in.Args {
		visit(arg)
	}
	for _, item := range in.Items {
		if visit(item.Addr); item.Length != nil {
			visit(item.Length)
		}
	}
}

// Walk calls visit for each instruction of list, and for those inside it where visit returns true.
func Walk(list []*Instr, visit func(*Instr) bool) {
	for _, in := range list {
		if visit(in) {
			Walk(in.Body, visit)
			Walk(in.Else, visit)
		}
	}
}

// Same reports whether two values are computed alike, from the same variables.
func Same(a, b *Instr) bool {
	if a == b || a == nil || b == nil {
		return a == b
	}
	alike := a.Op == b.Op && a.N == b.N && a.Var == b.Var && a.Name == b.Name && a.Func == b.Func && len(a.Args) == len(b.Args)
	if !alike || a.Op == Slot || a.Op == Unknown {
		return false
	}
	for i := range a.Args {
		if !Same(a.Args[i], b.Args[i]) {
			return false
		}
	}
	return Same(a.X, b.X) && Same(a.Y, b.Y) && Same(a.Z, b.Z)
}

// Word returns the argument of a word that a model header puts on a
// declaration, and whether the word is there.
func Word(e *front.Entity, word string) (arg string, found bool) {
	if !e.Model {
		return "", false
	}
	for _, attr := range e.Attrs {
		if len(attr.Name) == len(wordPrefix)+len(word) && attr.Name[len(wordPrefix):] == word && attr.Name[:len(wordPrefix)] == wordPrefix {
			if len(attr.Args) > 0 {
				if text, ok := attr.Args[0].(*front.Literal); ok {
					arg = text.Text
				}
			}
			return arg, true
		}
	}
	return "", false
}

// HasWord reports whether a model header puts the word on a function, which may be nil.
func HasWord(fn *front.Func, word string) bool {
	if fn == nil {
		return false
	}
	_, found := Word(&fn.Entity, word)
	return found
}

const wordPrefix = "hpcvet::"

// Meaning returns the argument of the word "is" on a function, which may be nil.
func Meaning(fn *front.Func) string {
	if fn == nil {
		return ""
	}
	meaning, _ := Word(&fn.Entity, "is")
	return meaning
}
