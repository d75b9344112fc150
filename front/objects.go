package front

import "strings"

// Object is something declared: a *Var, *Func, *Class, *Enum, *Enumerator,
// *Typedef or *Namespace, or one of Fortran's. All declarations of it share one Object. Each
// instantiation of a template has its own, local variables included.
type Object interface{ Declared() *Entity }

// Access is the access of a member or base.
type Access uint8

const (
	Public Access = iota
	Protected
	Private
)

// Entity is what all objects have.
type Entity struct {
	Name string // "" if it has none; "operator+", "~T"
	Pos  Pos    // of the name in the first declaration
	// Parent is the *Namespace, *Class, *Enum or *Func that it belongs to, or
	// nil in the global namespace.
	Parent Object
	Access Access
	// Model is set for what a model header declares, so that a check can tell
	// the library's cudaMemcpy from a project's function of that name.
	Model bool
	// Templated is set for a template as written and all that is inside it.
	// Types there may be Dependent.
	Templated    bool
	TemplateArgs []TemplateArg // of an instance or specialization
	Attrs        []*Attr       // of all declarations
	Impl         any           // belongs to the front end
}

// Declared returns e.
func (e *Entity) Declared() *Entity { return e }

// Attr returns the first attribute with the name, or nil.
func (e *Entity) Attr(name string) *Attr {
	for _, attr := range e.Attrs {
		if attr.Name == name {
			return attr
		}
	}
	return nil
}

// Class returns the class that e is a member of, or nil.
func (e *Entity) Class() *Class {
	class, _ := e.Parent.(*Class)
	return class
}

// Func returns the function that declares e in its body or parameters, or nil.
func (e *Entity) Func() *Func {
	fn, _ := e.Parent.(*Func)
	return fn
}

// QualifiedName returns the name with its namespaces, classes and template arguments.
func (e *Entity) QualifiedName() string { return e.qualifiedName(new(longestSpelling)) }

func (e *Entity) qualifiedName(room *int) string {
	name := e.Name
	if name == "" {
		name = "(unnamed)"
	}
	if e.TemplateArgs != nil {
		args := make([]string, len(e.TemplateArgs))
		for i, arg := range e.TemplateArgs {
			args[i] = arg.Text
			if arg.Type != nil {
				args[i] = arg.Type.spell("", room)
			}
		}
		name += "<" + strings.Join(args, ", ") + ">"
	}
	if e.Parent == nil || e.Func() != nil {
		return name
	}
	return e.Parent.Declared().qualifiedName(room) + "::" + name
}

// TemplateArg is one argument of an instance, with packs flattened.
type TemplateArg struct {
	Type *Type  // nil if the argument is no type
	Text string // the value or template name otherwise
}

// Attr is an attribute in any spelling. Its name has lost the underscores
// around it and a gnu:: or clang:: prefix, so __device__,
// __attribute__((device)) and __declspec(__device__) are all "device", and
// __launch_bounds__(n) is "launch_bounds".
type Attr struct {
	Span
	Name string
	Args []Expr
}

// Decl is one declaration of a function or variable.
type Decl struct {
	Span            // the whole declaration, without a function's body
	Name       Pos  // of the declared name
	Definition bool // it has a body, or defines the variable
	Attrs      []*Attr
	Written    Space // of a function: what this declaration's attributes say
}

// Namespace is a namespace; an unnamed one has no Name.
type Namespace struct{ Entity }

// Typedef is a typedef, an alias or a template's type parameter.
type Typedef struct {
	Entity
	Type *Type
}

// Enum is an enumeration.
type Enum struct {
	Entity
	Scoped     bool
	Underlying *Type
}

// Enumerator is a constant of an enumeration or a template's value parameter.
type Enumerator struct {
	Entity
	Type  *Type
	Value Value
}

// Class is a struct, class, union or closure type. An instance of a template
// has its members only once Unit.Complete or a use has asked for them.
type Class struct {
	Entity
	Union       bool
	Defined     bool
	Partial     bool // it may have more bases or members than are listed
	Polymorphic bool
	Bases       []Base
	Fields      []*Var // non-static; an anonymous struct or union is a nameless field
	Statics     []*Var
	Methods     []*Func // as declared; of a model only the special ones, so ask Unit.Methods
	Lambda      *Lambda // of a closure type
}

// Base is a direct base of a class.
type Base struct {
	Pos     Pos
	Type    *Type
	Virtual bool
	Access  Access
}

// VarKind says where a variable is declared.
type VarKind uint8

const (
	Global VarKind = iota // in a namespace, or by extern in a block
	Local                 // in a block; Static tells whether it outlives it
	Param
	Field
	StaticMember
)

// Memory is where a CUDA or HIP variable is declared to live.
type Memory uint8

const (
	OrdinaryMemory Memory = iota // no attribute
	UnknownMemory                // an unknown macro may hide one
	DeviceMemory
	ConstantMemory
	SharedMemory
	ManagedMemory
)

// Var is a variable, parameter or data member.
type Var struct {
	Entity
	Kind VarKind
	Type *Type // of a parameter: after arrays have become pointers
	// WrittenType is a parameter's type before that change, else nil.
	WrittenType *Type
	// Init is the initialiser, default argument or default member initialiser.
	// An object of a C++ class has a Construct here even if none is written.
	Init                                          Expr
	Static, Extern, ThreadLocal, Register         bool // as written
	Constexpr, Inline, Mutable, BitField, ExternC bool
	Memory                                        Memory
	Decls                                         []Decl      // of a Global or StaticMember
	Uses                                          []Pos       // of a Global, StaticMember or static Local
	Fortran                                       *FortranVar // nil in C and C++
}

// Automatic reports whether each execution of its block makes v anew.
func (v *Var) Automatic() bool {
	return v.Kind == Param || v.Kind == Local && !v.Static && !v.ThreadLocal && v.Memory != SharedMemory
}

// FuncKind tells special functions from ordinary ones.
type FuncKind uint8

const (
	OrdinaryFunc FuncKind = iota // operators too
	Constructor
	Destructor
	Conversion
	LambdaBody
)

// Space is the execution space of a function.
type Space uint8

const (
	NoSpace      Space = iota // none is written, or the unit is not CUDA or HIP
	UnknownSpace              // an unknown macro or a missing header may decide it
	Host
	Device
	HostDevice
	Kernel
	InvalidSpace // an implicit member that would need both a host and a device function
)

func (s Space) String() string {
	return [...]string{"unspecified", "unknown", "host", "device", "host-device", "kernel", "invalid"}[s]
}

// Func is a function, a member function or the call operator of a lambda.
type Func struct {
	Entity
	Kind   FuncKind
	Type   *Type // of kind Function
	Params []*Var
	Decls  []Decl
	// Body is nil if there is none, if it is in a header and nothing needs it,
	// or in an instance past the budget for much-used templates.
	Body *Block
	// Inits holds a constructor's initialisation of every base and field, in
	// order, the implicit ones too.
	Inits   []*MemberInit
	Pattern *Func // the template as written, of an instance

	Defined                                       bool // the unit has its definition
	Static, Inline, Constexpr, Explicit, Noexcept bool
	Virtual, Pure, Deleted, Defaulted, ExternC    bool
	Implicit                                      bool // the compiler declares it
	Deduced                                       bool // its result is written auto, without a trailing type
	Instantiated                                  bool // an explicit instantiation asks for it
	Trivial                                       bool // a special member that runs no code
	Overrides                                     []*Func
	// Parts are the functions of bases and fields that an implicit or
	// defaulted special member calls, or that a destructor calls at its end.
	Parts []*Func

	Written Space // what the attributes of all declarations say
	Space   Space // written or implied; NoSpace outside CUDA and HIP

	Fortran *FortranFunc // nil in C and C++
}

// IsMethod reports whether f is a non-static member function.
func (f *Func) IsMethod() bool { return f.Class() != nil && !f.Static }

// MemberInit initialises a field, or else a base or the delegated-to object.
type MemberInit struct {
	Span
	Field *Var
	Init  Expr
}
