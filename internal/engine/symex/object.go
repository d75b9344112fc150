package symex

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Object is a piece of memory: a variable, or what one call allocated.
type Object struct {
	Storage ir.Storage
	Var     *front.Var
	Node    front.Node // the allocation
	Bytes   *Term      // nil if unknown
	Count   *Term      // of the elements of a container; nil if unknown
	Dynamic bool       // extern __shared__, sized by the launch
	// Owned is set for memory that a library object releases.
	Owned bool
	// Kept is set if its address was put where it may outlive the local pointers to it.
	Kept bool

	// PerThread is set for a threadprivate variable.
	PerThread bool
	// Made is the Slot or Alloc that makes it, and In where that ran.
	Made *ir.Instr
	In   *Scope
	Site *Site
	// Original is the address of the variable that it is a private copy of, or nil.
	Original *Term

	// answers holds what unseen code has said when it was given the object's address.
	answers []*Term
	id      int
}

// Pos returns where the object is declared or allocated, or NoPos for a temporary.
func (o *Object) Pos() front.Pos {
	switch {
	case o.Var != nil:
		return o.Var.Pos
	case o.Node != nil:
		return o.Node.Pos()
	}
	return front.NoPos
}

// String says what kind of memory the object is, to complete "it points to".
func (o *Object) String() string {
	name := "an object"
	if o.Var != nil {
		name = "'" + o.Var.Name + "'"
	}
	switch {
	case o.Storage == ir.Stack:
		return name + " on the host's stack"
	case o.Storage == ir.Static && o.Var == nil:
		return "a string literal on the host"
	case o.Storage == ir.Static:
		return "the host variable " + name
	case o.Storage == ir.Container:
		return "the elements of " + name + " in host memory"
	case o.Storage == ir.New:
		return "host memory from new"
	case o.Owned:
		return "the elements of " + name + " in device memory"
	case o.Var != nil:
		return "the GPU variable " + name
	}
	kind := [...]string{ir.Malloc: "host", ir.Pinned: "pinned host", ir.DeviceHeap: "device", ir.Managed: "managed", ir.Elsewhere: ""}[o.Storage]
	if front.Callee(o.Node) == nil {
		return kind + " memory from allocate"
	}
	return kind + " memory from " + front.Callee(o.Node).Name
}

// Type returns the type of the variable or temporary that o is, or nil. o may be nil.
func (o *Object) Type() *front.Type {
	switch {
	case o == nil || o.Owned:
		return nil
	case o.Made != nil && o.Made.Op == ir.Slot:
		return o.Made.Type
	case o.Var != nil:
		return ir.TypeOf(o.Var)
	}
	return nil
}
