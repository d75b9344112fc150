package front

import (
	"strconv"
	"strings"
)

// In a Fortran reading a module, submodule or block data is a *Namespace, a
// derived type a *Class, and a procedure or main program a *Func, whose Parent
// is its host. A variable of a module or common block is Global, a dummy
// argument a Param, and a component a Field. A saved local is Static, and a
// named constant Constexpr. A procedure pointer or dummy procedure is a *Var of
// kind Function. The attributes of a derived type, such as abstract, are its Attrs.
//
// A variable that no statement declares has the position of its procedure.
//
// The objects of a module in another file are shared between units. Their
// positions can be located, but lie in no span of this unit.

// Attribute is a set of the attributes that Fortran gives to a variable or procedure.
type Attribute uint64

const (
	Allocatable Attribute = 1 << iota
	Asynchronous
	BindC
	Contiguous
	IntentIn // intent(inout) is both this and the next
	IntentOut
	Optional
	IsPointer
	IsProtected
	Save // written for it or for its whole scope, or implied by an initial value
	Target
	ByValue
	IsVolatile
	Coarray
	ImplicitlyTyped // no type declaration names it
	Undeclared      // no specification statement names it at all; of a procedure, only a directive does
	IsResult
	InNamelist
	InStatementFunction // the expression of a statement function names it
	TypeParameter       // a kind or len parameter of a derived type
	ConstructEntity     // a counter of do concurrent, forall or an implied do, or an iterator

	// CUDA Fortran's attributes of data. Var.Memory has the first four too.
	CUDADevice
	CUDAConstant
	CUDAShared
	CUDAManaged
	CUDAPinned
	CUDATexture
	CUDAUnified
	HidesDeviceName // a local of device code has the name of something in the module cudadevice
	IgnoresDevice   // !dir$ ignore_tkr lets a dummy argument take data from anywhere

	// Of procedures.
	MainProgram
	Pure // elemental too, unless it is impure
	Elemental
	Recursive
	Intrinsic
	ImplicitInterface // nothing is known of its arguments
	InterfaceBody
	StatementFunction
	EntryPoint

	CUDAData = CUDADevice | CUDAConstant | CUDAShared | CUDAManaged | CUDAPinned | CUDATexture | CUDAUnified
)

// FortranVar is what Fortran adds to a variable.
type FortranVar struct {
	Attributes Attribute
	Common     *CommonBlock
	// Equivalences lists the sets of an equivalence statement that name it.
	Equivalences [][]Expr
	// Selector is what the name of an associate, select type or select rank construct stands for.
	Selector Expr
	// CrayPointer holds the address of a Cray pointee.
	CrayPointer *Var
	// Interface is that of a procedure pointer or dummy procedure, if it is known.
	Interface *Func
	// Block is the block construct that declares it, if any.
	Block *Scoped
}

// Has reports whether v is a Fortran variable with any of the attributes. v may be nil.
func (v *Var) Has(any Attribute) bool {
	return v != nil && v.Fortran != nil && v.Fortran.Attributes&any != 0
}

// FortranFunc is what Fortran adds to a procedure.
type FortranFunc struct {
	Attributes Attribute
	Result     *Var   // nil for a subroutine, and where the interface is implicit
	Locals     []*Var // all that its scope declares, even implicitly, but Params and Result
	BindName   string // its name in C, if it has BindC
	Value      Expr   // of a statement function
}

// Has reports whether f is a Fortran procedure with any of the attributes. f may be nil.
func (f *Func) Has(any Attribute) bool {
	return f != nil && f.Fortran != nil && f.Fortran.Attributes&any != 0
}

// CommonBlock is one scope's view of a common block. Blocks of one name share
// their storage, member by member in order. Blank common has no Name.
type CommonBlock struct {
	Entity
	Members []*Var
	Saved   bool
}

// Namelist is a namelist group.
type Namelist struct {
	Entity
	Members []*Var
}

// Generic is a generic name, or a defined operator or assignment. The Ident of
// a call names it, and Call.Func is the specific procedure, if that could be told.
type Generic struct {
	Entity
	Specifics []*Func
	Partial   bool   // it may have others
	Type      *Class // the derived type of the same name, if any
}

// Binding is a type-bound procedure, or a procedure pointer component. A call
// through a polymorphic object may reach a procedure that overrides Func, so
// such a call's Func, which has Virtual set, only tells the interface.
type Binding struct {
	Entity
	Func      *Func // nil if it is generic or not known
	Specifics []*Binding
	NoPass    bool
	Pass      string // the dummy argument that gets the object; "" for the first
	Pointer   bool   // it is a component, and Func only its interface
}

// ArrayForm says how an array gets its bounds.
type ArrayForm uint8

const (
	ExplicitShape ArrayForm = iota
	AssumedShape
	DeferredShape // allocatable or pointer
	AssumedSize   // the last upper bound is *
	AssumedRank
	ValueShape // of an expression: only the rank is known
)

// Dim is the bounds of one dimension, as written. A nil Lower is 1, unless the
// shape is deferred. A nil Upper is not known from the declaration.
type Dim struct{ Lower, Upper Expr }

// FortranType is what Fortran adds to a type. An integer, real or logical type
// has the Kind of its size, Char stands for character of any length, and
// Complex has its real type as Elem. An Array has all its dimensions in Dims,
// the fastest first, and a scalar as Elem.
type FortranType struct {
	// Bytes is the kind parameter. It is 0 if that is not known, and Kind is then the default's.
	Bytes int
	Form  ArrayForm
	Dims  []Dim
	// Length is that of a character type. It is nil if assumed, deferred or not known.
	Length Expr
	// Polymorphic is set for class(t), and for class(*) and type(*), whose Kind is Void.
	Polymorphic bool
	// OpenLength is set if a length parameter is assumed or deferred.
	OpenLength bool
}

// Rank returns the number of dimensions of a Fortran type. It is 0 for a scalar,
// and also where it is not known.
func (t *Type) Rank() int {
	if t.Kind != Array || t.Fortran == nil {
		return 0
	}
	return len(t.Fortran.Dims)
}

// HasForm reports whether t is a Fortran array of that form.
func (t *Type) HasForm(form ArrayForm) bool {
	return t.Kind == Array && t.Fortran != nil && t.Fortran.Form == form
}

// Category is one of Fortran's intrinsic types, without its kind.
type Category uint8

const (
	UnknownCategory Category = iota
	IntegerCategory
	RealCategory
	ComplexCategory
	LogicalCategory
	CharacterCategory
	DerivedCategory // class(*) too
	ProcedureCategory
)

func (c Category) String() string {
	return [...]string{"<unknown>", "integer", "real", "complex", "logical", "character", "type", "procedure"}[c]
}

// Category returns the category of a Fortran type, or of its elements.
func (t *Type) Category() Category {
	switch t = t.Element(); {
	case t.Kind == Bool:
		return LogicalCategory
	case t.Kind == Char:
		return CharacterCategory
	case t.Kind == Complex:
		return ComplexCategory
	case t.Kind == Record, t.Kind == Void:
		return DerivedCategory
	case t.Kind == Function:
		return ProcedureCategory
	case t.IsFloat():
		return RealCategory
	case t.IsInteger():
		return IntegerCategory
	}
	return UnknownCategory
}

func (t *Type) spellFortran() string {
	switch category := t.Category(); {
	case t.Kind == Array && t.Rank() == 0:
		return t.Elem.String() + ", dimension(..)"
	case t.Kind == Array:
		return t.Elem.String() + ", dimension(:" + strings.Repeat(",:", t.Rank()-1) + ")"
	case t.Kind == Void:
		return "class(*)"
	case t.Kind == Record && t.Fortran.Polymorphic:
		return "class(" + t.Class.Name + ")"
	case t.Kind == Record:
		return "type(" + t.Class.Name + ")"
	case t.Fortran.Bytes == 0 || t.Fortran.Bytes == 4 || category == CharacterCategory:
		return category.String()
	default:
		return category.String() + "(" + strconv.Itoa(t.Fortran.Bytes) + ")"
	}
}
