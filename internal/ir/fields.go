package ir

import (
	"strconv"

	"github.com/hpcvet/hpcvet/front"
)

// The fields that the lowering gives to closures and to the library's classes.
var (
	// Self holds the this that a closure has captured, and SelfCopy its copy of *this.
	Self     = PseudoField("this", anyPointer)
	SelfCopy = PseudoField("*this", front.Basic(front.Unknown))

	// Callee is the function that a closure or a wrapper calls, and Callable the object that a wrapper calls it on.
	Callee   = PseudoField("callee", front.Basic(front.Unknown))
	Callable = PseudoField("callable", anyPointer)

	// These point to the elements of a container: wherever they are, in ordinary memory, or on a GPU.
	Elements       = PseudoField("elements", anyPointer)
	HostElements   = PseudoField("host elements", anyPointer)
	DeviceElements = PseudoField("device elements", anyPointer)

	// Inline is the array inside a container that needs no other memory.
	Inline = PseudoField("inline", &front.Type{Kind: front.Array, Elem: front.Basic(front.Unknown), Len: front.UnknownLength})

	// Count is the size of a container or of a GPU's group.
	Count = PseudoField("count", front.Basic(front.ULong))

	// Guarded points to the mutex that a lock guard holds.
	Guarded = PseudoField("guarded", anyPointer)
)

// Contains is the Name of the Pure that asks whether the container at its first argument has a key.
const Contains = "contains"

// AllElements is the Name of the Pure that stands for any element of the array that its argument has loaded.
const AllElements = "all elements"

// DoConcurrent is the Name of the Directive that the Share of such a loop has, although none is written.
const DoConcurrent = "do concurrent"

var anyPointer = front.PointerTo(front.Basic(front.Void))

// PseudoField returns a field that no source declares.
func PseudoField(name string, t *front.Type) *front.Var {
	return &front.Var{Entity: front.Entity{Name: name}, Kind: front.Field, Type: t}
}

// HoldsElements reports whether a field points to the elements of a container.
func HoldsElements(field *front.Var) bool {
	return field == Elements || field == HostElements || field == DeviceElements
}

// IsAddress reports whether a value of the type is an address in the IR, as
// references, iterators and smart pointers are.
func IsAddress(t *front.Type) bool {
	if t.Kind == front.Record {
		_, wraps := Word(&t.Class.Entity, "pointer")
		return wraps
	}
	return t.Kind == front.Pointer || t.IsReference()
}

// SizeOf returns the size of a type. An unknown one that elements are made of,
// such as a template's parameter, is taken for a float.
func SizeOf(u *front.Unit, t *front.Type) (int64, bool) {
	switch {
	case !t.Known():
		return 4, true
	case t.Kind == front.Array && t.Len >= 0 && (!t.Element().Known() || packed(t.Element()) > 0):
		size, known := SizeOf(u, t.Elem)
		return t.Len * size, known
	case packed(t) > 0:
		size, known := SizeOf(u, t.Class.TemplateArgs[0].Type)
		return packed(t) * size, known
	}
	return u.SizeOf(t)
}

// packed returns how many numbers a library's complex or short vector has room for, or 0 for any other type.
func packed(t *front.Type) int64 {
	if t.Kind != front.Record || len(t.Class.TemplateArgs) == 0 || t.Class.TemplateArgs[0].Type == nil {
		return 0
	}
	switch _, packs := Word(&t.Class.Entity, "packs"); {
	case !packs:
		return 0
	case len(t.Class.TemplateArgs) == 1:
		return 2
	}
	length, _ := strconv.ParseInt(t.Class.TemplateArgs[1].Text, 10, 8)
	if length == 3 {
		return 4
	}
	return length
}

var storages = map[string]Storage{"malloc": Malloc, "device": DeviceHeap, "managed": Managed, "pinned": Pinned, "handle": Handle, "owned": New}

// Allocates returns the kind of memory that a function allocates, if it does.
func Allocates(fn *front.Func) (Storage, bool) {
	if fn == nil {
		return 0, false
	}
	family, allocates := Word(&fn.Entity, "allocates")
	if storage, known := storages[family]; known {
		return storage, true
	}
	return Elsewhere, allocates
}
