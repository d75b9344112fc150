package symex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Runtime returns the name of a CUDA or HIP runtime function without its
// prefix, such as "Memcpy" for cudaMemcpy and hipMemcpy. Otherwise it returns "".
func Runtime(fn *front.Func) string {
	if fn == nil || !fn.Model || fn.Parent != nil {
		return ""
	}
	for _, prefix := range [...]string{"cuda", "hip"} {
		if rest, ok := strings.CutPrefix(fn.Name, prefix); ok && rest != "" && 'A' <= rest[0] && rest[0] <= 'Z' {
			return rest
		}
	}
	return ""
}

func (x *executor) hostLibrary(c *invocation) *Term {
	if name := Runtime(c.fn); name != "" {
		return x.runtime(c, name)
	}
	if takesRange(c) {
		x.access(Read, c.args[0], front.Basic(front.Void), c.written[0])
	}
	if result := x.container(c); result != nil {
		return result
	}
	library := Library(c.fn)
	if c.this == nil && (library == "" || library == "std") {
		if result := x.standardMemory(c); result != nil {
			return result
		}
	}
	// Other GPU libraries queue work, and wait for it.
	gpu := library != "" && library != "std"
	for _, prefix := range [...]string{"cu", "hip", "roc", "nccl", "npp", "MPI_"} {
		gpu = gpu || library == "" && strings.HasPrefix(c.fn.Name, prefix)
	}
	if gpu {
		x.emit(&Event{Kind: Call, Node: c.node, Func: c.fn, Args: c.args})
	}
	return x.plainLibrary(c)
}

// takesRange reports whether c gives two pointers into one array to an algorithm
// or a vector of the C++ library, which goes through what lies between them.
func takesRange(c *invocation) bool {
	if len(c.args) < 2 || c.args[0].Base == nil || c.args[0] == c.args[1] || c.args[0].Base != c.args[1].Base ||
		c.written[0].Type().Decayed().Kind != front.Pointer || c.paramType(0).IsReference() || Library(c.fn) != "std" {
		return false
	}
	if class := c.fn.Class(); class != nil {
		return class.Name == "vector"
	}
	return !slices.Contains([]string{"distance", "fill", "iota", "generate", "sort"}, c.fn.Name) // see standardMemory
}

// allocation says what a runtime function allocates, and which argument is the
// size in bytes, or 0.
func allocation(name string) (storage Storage, bytes int) {
	switch name {
	case "Malloc", "MallocAsync", "MallocFromPoolAsync":
		return Device, 1
	case "MallocPitch":
		return Device, 0
	case "MallocManaged":
		return Managed, 1
	case "MallocHost", "HostAlloc", "HostMalloc":
		return Pinned, 1
	case "StreamCreate", "StreamCreateWithFlags", "StreamCreateWithPriority", "EventCreate", "EventCreateWithFlags":
		return Handle, 0
	}
	return Elsewhere, 0
}

func (x *executor) runtime(c *invocation, name string) *Term {
	if (name == "LaunchKernel" || name == "LaunchCooperativeKernel") && x.launchByCall(c) {
		return x.constant(0)
	}
	event := x.emit(&Event{Kind: Call, Node: c.node, Func: c.fn, Args: c.args})
	if storage, bytes := allocation(name); storage != Elsewhere && len(c.args) > bytes {
		o := &Object{Storage: storage, Node: c.node}
		if bytes > 0 {
			o.Bytes = c.args[bytes]
		}
		for i := 1; i < len(c.args); i++ {
			if c.paramType(i).Kind == front.Pointer {
				x.forget(c.args[i])
			}
		}
		event.Result = x.address(o)
		if holder := c.args[0].Target(); holder != nil && holder.Storage == Device {
			x.access(Write, c.args[0], This.Type, cmp.Or(addressed(c.written[0]), c.written[0]))
		}
		x.put(c.args[0], event.Result, This.Type)
		return x.constant(0)
	}
	switch {
	case strings.Contains(name, "Free"):
		x.watch(c.args, 1)
	case strings.HasPrefix(name, "Memcpy") && len(c.args) > 1:
		x.watch(c.args, 2)
		if p, followed := x.placeOf(c.args[1]); followed && (name == "Memcpy" || name == "MemcpyAsync") {
			event.Value = x.stored(x.now, p)
		}
		if c.paramType(0).Kind == front.Pointer {
			x.forget(c.args[0])
		}
	case name == "PointerGetAttributes" && len(c.args) == 2:
		said := x.anything()
		x.put(c.args[0], said, c.paramType(0).Elem)
		x.answer(c, said)
	default:
		x.plainLibrary(c)
	}
	if t := c.fn.Type.Elem; t.Kind != front.Enumeration || strings.HasSuffix(name, "Query") {
		return x.input(nil, t)
	}
	return x.constant(0)
}

// watch has later accesses through the first pointers of args recorded.
func (x *executor) watch(args []*Term, count int) {
	for _, arg := range args[:min(count, len(args))] {
		if arg.Base != nil {
			x.watched[arg.Base] = true
		}
	}
}

// standardMemory works out the C and C++ functions that allocate, release or
// touch raw memory, and returns nil for the others.
func (x *executor) standardMemory(c *invocation) *Term {
	touch := func(kind Kind, i int) {
		if i < len(c.args) && c.written[i].Type().Decayed().Kind == front.Pointer && !c.paramType(i).IsReference() {
			x.access(kind, c.args[i], front.Basic(front.Void), c.written[i])
		}
	}
	switch name := c.fn.Name; {
	case name == "malloc" && len(c.args) == 1:
		return x.address(&Object{Storage: Malloc, Node: c.node, Bytes: c.args[0]})
	case name == "calloc" && len(c.args) == 2:
		return x.address(&Object{Storage: Malloc, Node: c.node, Bytes: x.binary(Mul, Width{}, c.args[0], c.args[1])})
	case name == "aligned_alloc" && len(c.args) == 2:
		return x.address(&Object{Storage: Malloc, Node: c.node, Bytes: c.args[1]})
	case name == "posix_memalign" && len(c.args) == 3:
		x.put(c.args[0], x.address(&Object{Storage: Malloc, Node: c.node, Bytes: c.args[2]}), This.Type)
		return x.constant(0)
	case name == "free" && len(c.args) == 1:
		x.emit(&Event{Kind: Call, Node: c.node, Func: c.fn, Args: c.args})
		return x.unknown()
	case name == "memcpy" || name == "memmove" || name == "strcpy" || name == "strncpy":
		touch(Read, 1)
		touch(Write, 0)
	case name == "memcmp":
		touch(Read, 0)
		touch(Read, 1)
	case name == "copy":
		touch(Read, 0)
		touch(Write, 2)
	case name == "memset" || name == "fread" || name == "fill" || name == "fill_n" || name == "iota" || name == "generate" || name == "sort":
		touch(Write, 0)
	case name == "fwrite" || name == "strlen" || name == "accumulate" || name == "max_element" || name == "min_element" || name == "equal":
		touch(Read, 0)
	}
	return nil
}

// container follows the storage of the vectors of the C++ library and Thrust.
func (x *executor) container(c *invocation) *Term {
	if c.fn.Name == "raw_pointer_cast" && len(c.args) == 1 {
		return x.operand(c, 0)
	}
	if (c.fn.Name == "make_unique" || c.fn.Name == "make_shared") && Library(c.fn) == "std" && holdsNumbers(c.fn.Type.Elem) {
		return x.address(&Object{Storage: New, Node: c.node, Owned: true})
	}
	if c.this == nil || c.thisType.Kind != front.Record {
		return nil
	}
	class := c.thisType.Class
	if result := x.smartPointer(c, class.Name); result != nil {
		return result
	}
	storage := containerStorage(class)
	if storage == Elsewhere {
		return nil
	}
	switch name := c.fn.Name; {
	case name == "data":
		return x.elementsOf(c, storage)
	case name == "size":
		return x.intern(shape{Op: Load, X: x.elementsOf(c, storage), N: -1})
	case (name == "operator[]" || name == "at") && len(c.args) == 1 && len(class.TemplateArgs) > 0 && class.TemplateArgs[0].Type != nil:
		return x.advance(x.elementsOf(c, storage), c.args[0], class.TemplateArgs[0].Type)
	case storage == Container && name == "front":
		return x.elementsOf(c, storage)
	case c.fn.Type.Qual&front.Const == 0 && c.fn.Attr("hpcvet::accessor") == nil:
		delete(x.elements, c.this)
	}
	return nil
}

func holdsNumbers(smart *front.Type) bool {
	if smart.Class == nil || len(smart.Class.TemplateArgs) == 0 || smart.Class.TemplateArgs[0].Type == nil {
		return false
	}
	return smart.Class.TemplateArgs[0].Type.Element().IsArithmetic()
}

// smartPointer treats an object that wraps a pointer as that pointer.
func (x *executor) smartPointer(c *invocation, class string) *Term {
	if class != "unique_ptr" && class != "shared_ptr" && class != "device_ptr" {
		return nil
	}
	switch {
	case c.fn.Kind == front.Constructor && len(c.args) > 0 && c.written[0].Type().Kind == front.Pointer:
		x.put(c.this, x.operand(c, 0), c.thisType)
		return c.this
	case c.fn.Name == "get":
		return x.load(c.this, c.thisType, c.node)
	}
	return nil
}

func containerStorage(class *front.Class) Storage {
	args := class.TemplateArgs
	switch {
	case !class.Model:
	case class.Name == "array":
		if home, ok := class.Parent.(*front.Namespace); ok && home.Name == "std" && home.Parent == nil {
			return Container
		}
	case len(args) > 1 && !isDefaultAllocator(args[1].Type):
	case class.Name == "vector" || class.Name == "host_vector":
		return Container
	case class.Name == "device_vector":
		return Device
	}
	return Elsewhere
}

func isDefaultAllocator(t *front.Type) bool {
	return t != nil && (t.Kind == front.Void || t.Class != nil && t.Class.Model && t.Class.Name == "allocator")
}

func (x *executor) elementsOf(c *invocation, storage Storage) *Term {
	if o := c.this.Target(); c.thisType.Class.Name == "array" && (o == nil || o.Storage > Static) {
		return x.input(nil, This.Type) // its elements live wherever it does
	}
	if x.elements[c.this] == nil {
		o := &Object{Storage: storage, Node: c.node, Owned: true}
		if c.this.Object != nil {
			o.Var = c.this.Object.Var
		} else {
			o.Var = c.this.Var
		}
		x.elements[c.this] = x.address(o)
	}
	return x.elements[c.this]
}
