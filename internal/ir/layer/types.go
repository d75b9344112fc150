package layer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Side says where code runs or memory lies. It is the argument of the word "side", and the Name of a Parallel.
type Side string

const (
	Unknown Side = ""
	Host    Side = "host"
	Threads Side = "threads" // of the host
	Device  Side = "device"
	Both    Side = "both" // managed or pinned memory
	Scratch Side = "scratch"
)

// IsHost reports whether the side is the host, with one thread or many.
func (s Side) IsHost() bool { return s == Host || s == Threads }

// ClassOf returns the class of a type, or the template that it names, and those of its arguments that are types.
func (r *Reader) ClassOf(t *front.Type) (*front.Class, []*front.Type) {
	if t = t.NonReference(); t.Kind != front.Record {
		return r.Unit.Template(t)
	}
	args := make([]*front.Type, len(t.Class.TemplateArgs))
	for i, arg := range t.Class.TemplateArgs {
		args[i] = arg.Type
	}
	return t.Class, args
}

func (r *Reader) word(t *front.Type, word string) string {
	class, _ := r.ClassOf(t)
	if class == nil || !class.Model {
		return ""
	}
	if t = t.NonReference(); t.Kind == front.Record && len(class.Attrs) == 0 {
		r.Unit.Complete(t) // an instance has no words before
	}
	arg, _ := ir.Word(&class.Entity, word)
	return arg
}

// RoleOfType returns the role of a library's class.
func (r *Reader) RoleOfType(t *front.Type) Role { return Role(r.word(t, "layer")) }

// SideOf returns the side that a space, a policy or a View names. One of Kokkos that names none is on the device.
func (r *Reader) SideOf(t *front.Type) Side {
	side, open := r.namedSide(t, 0)
	class, _ := r.ClassOf(t)
	if side == Unknown && !open && class != nil && class.Model && class.Parent != nil && class.Parent.Declared().Name == "Kokkos" {
		side = Device
	}
	if side == Device && r.Unit.Options.HostBackEnd {
		return Threads
	}
	return side
}

// namedSide looks through a type's arguments. It reports whether one that is not known may name a side.
func (r *Reader) namedSide(t *front.Type, depth int) (side Side, open bool) {
	const deepest = 12
	if side = Side(r.word(t, "side")); side != Unknown {
		return side, false
	}
	class, args := r.ClassOf(t)
	if class == nil || !class.Model || depth > deepest {
		return Unknown, class == nil && !t.NonReference().Known()
	}
	if role := r.RoleOfType(t); (role == View || role == Dual) && len(args) > 0 {
		args = args[1:]
	} else if class.Name == "Device" {
		slices.Reverse(args) // the memory space decides
	}
	for _, arg := range args {
		if arg != nil {
			named, mayName := r.namedSide(arg, depth+1)
			if open = open || mayName; side == Unknown || side == Host {
				side = max(side, named)
			}
		}
	}
	return side, open
}

// IsAtomic reports whether the elements of a View are, or may be, accessed atomically.
func (r *Reader) IsAtomic(view *front.Type) front.Answer {
	const atomicTrait = 4
	class, args := r.ClassOf(view)
	if class == nil {
		return front.Maybe
	}
	answer := front.No
	for i, arg := range args {
		switch {
		case arg == nil || i == 0:
		case r.RoleOfType(arg) == "traits" && arg.Kind == front.Record:
			if flags, known := Number(arg, 0); !known || flags&atomicTrait != 0 {
				return front.Yes
			}
		case !arg.Known():
			answer = front.Maybe
		}
	}
	return answer
}

// Number returns the value of a class's template argument.
func Number(t *front.Type, i int) (int64, bool) {
	if t = t.NonReference(); t.Kind != front.Record || i >= len(t.Class.TemplateArgs) {
		return 0, false
	}
	text := t.Class.TemplateArgs[i].Text
	if text == "true" || text == "false" {
		return map[string]int64{"true": 1}[text], true
	}
	n, err := strconv.ParseInt(strings.TrimRight(text, "uUlL"), 0, 64)
	return n, err == nil
}

// Loop is a call that runs a lambda or a functor.
type Loop struct {
	Use
	Library front.Layers
	// Policy says how the work is divided, and Queue where it goes. Either may be nil.
	Policy, Queue front.Expr
	Code          front.Expr
	// Results are the arguments after the code.
	Results []front.Expr
	// Bodies holds the call operators that may run. It is empty if none is in sight.
	Bodies []*front.Func
	// PolicyType is the template argument of a loop of RAJA.
	PolicyType *front.Type
}

// LoopOf finds the parts of a call whose role runs code, or returns nil.
func (r *Reader) LoopOf(use Use) *Loop {
	loop := &Loop{Use: use, Library: r.LibraryOf(use), Queue: use.Object}
	args := use.Args
	if loop.Library == 0 || len(args) == 0 {
		return nil
	}
	at := len(args) - 1
	switch loop.Library {
	case front.Kokkos:
		if len(args) > 2 && r.isLabel(use) {
			args = args[1:]
		}
		at = min(1, len(args)-1)
		loop.Results = args[at+1:]
	case front.RAJA:
		if r.RoleOfType(args[0].Type()) == "queue" && len(args) > 1 {
			loop.Queue, args, at = args[0], args[1:], at-1
		}
		loop.PolicyType = front.Basic(front.Unknown)
		if fn := front.Callee(use.Node); fn != nil && len(fn.TemplateArgs) > 0 && fn.TemplateArgs[0].Type != nil {
			loop.PolicyType = fn.TemplateArgs[0].Type
		}
	}
	if loop.Code = args[at]; at > 0 {
		loop.Policy = args[0]
	}
	r.findBodies(loop)
	return loop
}

// isLabel reports whether the first of three or more arguments names the loop.
func (r *Reader) isLabel(use Use) bool {
	first := use.Args[0].Type().Decayed()
	switch {
	case use.Role == Single:
		return false
	case first.Kind == front.Pointer || first.Kind == front.Record && first.Class.Model && strings.Contains(first.Class.Name, "string"):
		return true
	case first.Known() || r.RoleOfValue(use.Args[0]) != "" || LambdaOf(use.Args[1]) != nil:
		return false
	}
	return use.Role == For || LambdaOf(use.Args[2]) != nil
}

// LambdaOf returns the lambda that an expression is or holds, or nil.
func LambdaOf(e front.Expr) *front.Lambda {
	if t := e.Type(); t.Kind == front.Record && t.Class.Lambda != nil && t.Class.Lambda.Func != nil {
		return t.Class.Lambda
	}
	if lambda, ok := Origin(e).(*front.Lambda); ok && lambda.Func != nil {
		return lambda
	}
	return nil
}

func (r *Reader) findBodies(loop *Loop) {
	if lambda := LambdaOf(loop.Code); lambda != nil {
		loop.Bodies = []*front.Func{lambda.Func}
		return
	}
	class, _ := r.ClassOf(loop.Code.Type())
	if class == nil {
		class, _ = r.ClassOf(Origin(loop.Code).Type())
	}
	if class == nil || class.Model {
		return
	}
	var tag *front.Class
	open := false
	if loop.Policy != nil {
		tag, open = r.tagIn(loop.Policy)
	}
	operators := class.Methods
	if !class.Templated {
		operators = r.Unit.Methods(&front.Type{Kind: front.Record, Class: class}, "operator()")
	}
	operators = slices.DeleteFunc(slices.Clone(operators), func(fn *front.Func) bool { return fn.Name != "operator()" || fn.Body == nil })
	for _, fn := range operators {
		own := r.tagOf(fn)
		sameTag := own == nil && tag == nil || own != nil && tag != nil && own.Name == tag.Name
		if sameTag || tag == nil && open {
			loop.Bodies = append(loop.Bodies, fn)
		}
	}
	if loop.Bodies == nil && class.Templated { // a tag may hide behind a dependent name
		loop.Bodies = operators
	}
	// A functor may have one operator for parallel_for, and one with an accumulator.
	if fitting := slices.DeleteFunc(slices.Clone(loop.Bodies), func(fn *front.Func) bool {
		return slices.ContainsFunc(fn.Params, IsAccumulator) != (loop.Role == Reduce || loop.Role == Scan)
	}); len(fitting) > 0 {
		loop.Bodies = fitting
	}
}

// IsAccumulator reports whether a parameter of a loop's body can take a result.
func IsAccumulator(param *front.Var) bool {
	return param.Type.Kind == front.LValueRef && !param.Type.Elem.IsConst() || param.Type.Kind == front.Pointer
}

// TakesTag reports whether the first parameter of a loop's body only chooses it.
func (r *Reader) TakesTag(fn *front.Func) bool { return r.tagOf(fn) != nil }

func (r *Reader) tagOf(fn *front.Func) *front.Class {
	if len(fn.Params) < 2 {
		return nil
	}
	if class, _ := r.ClassOf(fn.Params[0].Type); class != nil && !class.Model && len(class.Fields) == 0 && !r.IsNumber(fn.Params[0].Type) {
		return class
	}
	return nil
}

// tagIn returns the tag among a policy's arguments, and whether one that is not known may be a tag.
func (r *Reader) tagIn(policy front.Expr) (tag *front.Class, open bool) {
	if policy.Type().IsArithmetic() {
		return nil, false
	}
	class, args := r.ClassOf(r.policyType(policy))
	for _, arg := range args {
		if arg == nil {
			continue
		}
		if own, _ := r.ClassOf(arg); own != nil && !own.Model {
			return own, false
		}
	}
	return nil, class == nil
}

// policyType looks through policy.set_scratch_size(...), whose type may be dependent.
func (r *Reader) policyType(policy front.Expr) *front.Type {
	if class, _ := r.ClassOf(policy.Type()); class != nil {
		return policy.Type()
	}
	origin := Origin(policy)
	if use := r.UseOf(origin); use.Role == "set scratch" && use.Object != nil && use.Object.Pos() <= policy.Pos() && use.Object != policy {
		return Origin(use.Object).Type()
	}
	return origin.Type()
}

// SideOfLoop returns where a loop runs.
func (r *Reader) SideOfLoop(loop *Loop) Side {
	switch {
	case loop.Library == front.SYCL:
		return Device
	case loop.Library == front.RAJA:
		return r.SideOf(loop.PolicyType)
	}
	side := Device
	if loop.Policy != nil && !loop.Policy.Type().IsArithmetic() {
		side = r.SideOf(r.policyType(loop.Policy))
	} else if class, _ := r.ClassOf(loop.Code.Type()); class != nil && class.Lambda == nil {
		side = Unknown // a functor may name its own execution space
	}
	if side == Device && r.Unit.Options.HostBackEnd {
		return Threads
	}
	return side
}

// The fields that the lowering gives to the libraries' values.
var (
	Extents, Begins, Ends, Coordinates = fields("extent"), fields("begin"), fields("end"), fields("coordinate")

	ScratchBytes = fields("scratch")[:2]
	TeamSize     = ir.PseudoField("team size", front.Basic(front.LongLong))
	// InOrder is 0 in a queue that is known to be out of order.
	InOrder = ir.PseudoField("in order", front.Basic(front.LongLong))
)

// MostRanks is the number of dimensions that a View can have.
const MostRanks = 8

func fields(name string) (all []*front.Var) {
	for i := range MostRanks {
		all = append(all, ir.PseudoField(name+" "+strconv.Itoa(i), front.Basic(front.LongLong)))
	}
	return all
}

// Stride names the size of one step in a dimension of a View. That of its dimension MostRanks leads to a subview.
func Stride(dimension int) string { return "stride " + strconv.Itoa(dimension) }

// IsNumber reports whether a type is one of RAJA's typed indices, whose values are lowered as plain numbers.
func (r *Reader) IsNumber(t *front.Type) bool {
	t = t.NonReference()
	return t.Kind == front.Record && len(t.Class.Bases) == 1 && r.RoleOfType(t.Class.Bases[0].Type) == "number"
}

// SideNamed returns the side in the name or the template argument of a DualView's method.
func (r *Reader) SideNamed(use Use) Side {
	fn := front.Callee(use.Node)
	if fn == nil {
		return Unknown
	}
	if side, named := ir.Word(&fn.Entity, "side"); named {
		return Side(side)
	} else if len(fn.TemplateArgs) == 0 || fn.TemplateArgs[0].Type == nil {
		return Unknown
	}
	return r.SideOf(fn.TemplateArgs[0].Type)
}
