package layerrule

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// HostData reports what a library's kernels use that only the host has. copyThis is the library's way to capture *this.
func HostData(u *unit.Reading, info *layers.Info, library front.Layers, copyThis string) {
	if u.Options.UnifiedMemory {
		return
	}
	r := &hostRule{u: u, info: info, library: library, copyThis: copyThis, walked: map[*front.Func]bool{}}
	for _, group := range u.IfGroups {
		r.hidesSpaces = r.hidesSpaces || slices.ContainsFunc(group.Skipped, func(text string) bool {
			return strings.Contains(text, "define") && strings.Contains(text, "__device__")
		})
	}
	for _, fn := range info.Funcs {
		if !layer.InDeviceCode(fn) {
			r.findKernels(fn)
		}
	}
	for _, fn := range info.Funcs {
		// Such a function is compiled for the device whether or not a kernel in sight calls it.
		isMarkedHelper := library == front.Kokkos && !u.Options.HostBackEnd && fn.Kind != front.LambdaBody && layer.IsMarked(fn)
		asWritten := fn.Templated || fn.Pos.Instance() == 0 && fn.TemplateArgs == nil
		if isMarkedHelper && asWritten {
			(&kernelWalk{hostRule: r, owner: fn, isHelper: true, reported: map[string]bool{}}).walk(fn)
		}
	}
	for _, k := range info.Kernels(library) {
		if k.Side == layer.Device {
			r.checkPointers(k)
		}
	}
}

type hostRule struct {
	u        *unit.Reading
	info     *layers.Info
	library  front.Layers
	copyThis string
	// hidesSpaces is set if a project's macro stands for __device__ only under a GPU's compiler.
	hidesSpaces bool
	walked      map[*front.Func]bool
}

// checkPointers reports the accesses of a kernel to what malloc, new or a container has allocated.
func (r *hostRule) checkPointers(k *layers.Kernel) {
	reported := map[*symex.Object]bool{}
	for _, e := range k.Events {
		if !e.IsAccess() || e.Node == nil || e.Instr.Has(ir.Presumed) || k.Owns(e.Addr) {
			continue
		}
		array, _ := layers.Array(e).(front.Expr)
		o := e.Addr.Target()
		if array == nil || array.Type().Kind != front.Pointer || o == nil || o.Storage < ir.Malloc || o.Storage > ir.Container || reported[o] {
			continue
		}
		reported[o] = true
		r.u.Warnf(e.Node.Pos(), "the kernel uses '%s', which points to host memory that a GPU cannot reach", r.u.Spelled(array)).Notef(o.Pos(), "that memory is allocated here")
	}
}

func (r *hostRule) findKernels(fn *front.Func) {
	judged := map[*front.Lambda]bool{}
	LiveCode(r.u.Unit, fn.Body, func(n front.Node) bool {
		call, isCall := n.(*front.Call)
		if !isCall {
			return true
		}
		if use := r.info.UseOf(call); use.Role.RunsCode() {
			if loop := r.info.LoopOf(use); loop != nil {
				judged[layer.LambdaOf(loop.Code)] = true
				r.checkLoop(fn, loop)
			}
		}
		for _, arg := range call.Args {
			if lambda := layer.LambdaOf(arg); lambda != nil && !judged[lambda] && r.isKernelOfWrapper(lambda, call) {
				r.checkKernel(fn, lambda.Func, lambda, r.isSurelyOnDevice(lambda.Func))
			}
		}
		return true
	})
}

func (r *hostRule) checkLoop(fn *front.Func, loop *layer.Loop) {
	side, lambda := r.info.SideOfLoop(loop), layer.LambdaOf(loop.Code)
	if loop.Library != r.library || side.IsHost() || loop.Role == layer.Single || loop.Role == layer.Inner || loop.Policy != nil && r.info.RoleOfValue(loop.Policy).IsNestedRange() {
		return
	}
	for _, body := range loop.Bodies {
		switch {
		case r.library != front.Kokkos && side == layer.Device, r.isMeantForDevice(body) && (side == layer.Device || !r.namesHost(loop.Node.(*front.Call))):
			r.checkKernel(fn, body, lambda, side == layer.Device)
		case side == layer.Device && lambda != nil && !layer.HasAttr(body, layer.UnknownMacro) && r.u.Options.GPU == front.NoModel && !r.hidesSpaces:
			r.u.Reportf(unit.Possible, lambda.Pos(), "this lambda exists only on the host, and the loop may run on a GPU; begin it with KOKKOS_LAMBDA")
		}
	}
}

// isMeantForDevice reports whether a function is marked, or is a lambda that a project's macro marks under a GPU's compiler.
func (r *hostRule) isMeantForDevice(fn *front.Func) bool {
	return layer.IsMarked(fn) || fn.Kind == front.LambdaBody && r.hidesSpaces && fn.Class().Lambda.Default == "=" && layer.IsLambdaMacro(r.u.Locate(fn.Pos).Macro)
}

// isKernelOfWrapper reports whether a lambda that a project's own function is given may run on a GPU.
func (r *hostRule) isKernelOfWrapper(lambda *front.Lambda, call *front.Call) bool {
	kernels := r.info.KernelsOf(lambda.Func)
	if slices.ContainsFunc(kernels, func(k *layers.Kernel) bool { return k.Library == r.library && k.Side == layer.Device }) {
		return r.library != front.Kokkos || r.isMeantForDevice(lambda.Func)
	}
	// Of two libraries in one unit, the first answers for a kernel that shows neither.
	isFirst := r.u.Layers&(r.library-1) == 0
	onHost := slices.ContainsFunc(kernels, func(k *layers.Kernel) bool { return k.Side.IsHost() })
	isCalledOnHost := call.Func != nil && (call.Func.Model || call.Func.Body != nil && len(kernels) == 0 && !call.Func.Templated && r.u.Missing == nil)
	return isFirst && !onHost && !isCalledOnHost && !r.u.Options.HostBackEnd && r.isMeantForDevice(lambda.Func) && !r.namesHost(call)
}

// isSurelyOnDevice reports whether no loop that is known to run a lambda leaves its execution space open.
func (r *hostRule) isSurelyOnDevice(fn *front.Func) bool {
	return !fn.Templated && !slices.ContainsFunc(r.info.KernelsOf(fn), func(k *layers.Kernel) bool { return k.Side != layer.Device })
}

// namesHost reports whether a call whose policy could not be worked out hints at the host: for_all<SEQ_EXEC>(n, ...).
func (r *hostRule) namesHost(call *front.Call) bool {
	text := r.u.Text(call.Fun)
	for _, arg := range call.Args {
		if layer.LambdaOf(arg) != nil || arg.Type().IsArithmetic() || arg.Type().Decayed().Kind == front.Pointer {
			continue
		} else if r.info.SideOf(arg.Type()).IsHost() {
			return true
		}
		text += " " + r.u.Text(layer.Origin(arg)) + " " + arg.Type().String()
	}
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"host", "serial", "seq_", "omp_", "openmp"}, func(word string) bool { return strings.Contains(text, word) })
}

// LiveCode is front.Inspect without the branches that a constant condition rules out.
func LiveCode(u *front.Unit, code front.Node, visit func(front.Node) bool) {
	front.Inspect(code, func(n front.Node) bool {
		s, isIf := n.(*front.If)
		if !isIf {
			return visit(n)
		}
		value, known := u.Int(s.Cond)
		if known {
			LiveCode(u, map[bool]front.Stmt{true: s.Then, false: s.Else}[value != 0], visit)
		}
		return !known && visit(n)
	})
}

// kernelWalk looks through one kernel and all that it calls.
type kernelWalk struct {
	*hostRule
	owner    *front.Func
	lambda   *front.Lambda // nil for a functor
	calls    []*front.Call // that lead to the code
	reported map[string]bool
	// onDevice is set unless an execution space that is not known may be the host's.
	onDevice bool
	// isHelper is set for a marked function that no kernel in sight leads to.
	isHelper bool
}

func (r *hostRule) checkKernel(owner, body *front.Func, lambda *front.Lambda, onDevice bool) {
	w := &kernelWalk{hostRule: r, onDevice: onDevice, owner: owner, lambda: lambda, reported: map[string]bool{}}
	w.walk(body)
}

func (w *kernelWalk) walk(fn *front.Func) {
	if w.walked[fn] || fn.Body == nil {
		return
	}
	w.walked[fn] = true
	var addressed front.Node
	LiveCode(w.u.Unit, fn.Body, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Unary:
			if n.Op == "&" {
				addressed = front.Unparen(n.X)
			}
		case *front.Lambda:
			if n.Func != nil {
				w.walk(n.Func)
			}
		case *front.Ident:
			w.checkGlobal(n, fn)
		case *front.Member:
			if front.Node(n) != addressed && len(w.calls) == 0 && w.lambda != nil {
				w.checkMember(n)
			}
		}
		if e, ok := n.(front.Expr); ok {
			w.checkCall(e, fn)
		}
		return true
	})
}

// warn reports each name once for a kernel.
func (w *kernelWalk) warn(at front.Node, name, format string, args ...any) *unit.Finding {
	level := unit.Warning
	if w.reported[name] {
		level = unit.Silent
	}
	w.reported[name] = true
	if w.isHelper {
		format = strings.Replace(format, "the kernel", "this function for the device", 1)
	}
	f := w.u.Reportf(level, at.Pos(), format, args...)
	for _, call := range slices.Backward(w.calls) {
		f.Stepf(call.Pos(), "the kernel gets there through this call")
	}
	return f
}

func (w *kernelWalk) checkGlobal(name *front.Ident, in *front.Func) {
	v := front.VarOf(name)
	isStatic := v != nil && !v.Automatic() && v.Kind != front.Field && !v.Model
	if !isStatic || v.Memory != front.OrdinaryMemory {
		return
	}
	if mayBeConstant := v.Constexpr || !v.Type.Known() || v.Type.IsConst(); mayBeConstant {
		return
	}
	isEmpty := v.Type.Kind == front.Record && len(v.Type.Class.Fields) == 0
	mayLiveOnDevice := v.Kind == front.Local && (v.Func() != w.owner || w.isHelper)
	markMayBeHidden := w.hidesSpaces && w.u.Options.GPU == front.NoModel && w.library == front.RAJA
	if isEmpty || mayLiveOnDevice || markMayBeHidden || w.isConditional(name.Pos(), in) {
		return
	}
	w.warn(name, v.Name, "the kernel uses the host's variable '%s', which is not captured since it is not local; copy it to a local variable first", v.Name).
		Notef(v.Pos, "'%s' is declared here", v.Name)
}

// isConditional reports whether an #if or an if constexpr inside a function chose the text at pos, and so may leave it out on a GPU.
func (w *kernelWalk) isConditional(pos front.Pos, in *front.Func) (is bool) {
	front.Inspect(in.Body, func(n front.Node) bool {
		s, isIf := n.(*front.If)
		is = is || isIf && s.Constexpr && s.Contains(pos) && mayAskSide(w.u.Text(s.Cond))
		return !is
	})
	return is || slices.ContainsFunc(w.u.IfGroups, func(g front.IfGroup) bool { return g.Chosen.Contains(pos) && in.Body.Contains(g.Chosen.First) })
}

// mayAskSide reports whether the text of a condition hints at an execution or memory space.
func mayAskSide(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{"space", "host", "device", "gpu", "exec"}, func(word string) bool { return strings.Contains(text, word) })
}

func (w *kernelWalk) capturesThis() bool {
	return slices.ContainsFunc(w.lambda.Captures, func(c *front.Capture) bool { return c.Var == nil && c.ByRef })
}

func (w *kernelWalk) checkMember(m *front.Member) {
	field, isField := m.Object.(*front.Var)
	method, isMethod := m.Object.(*front.Func)
	isField = isField && field.Kind == front.Field
	if _, ofThis := front.Unparen(m.X).(*front.This); ofThis && w.capturesThis() {
		if isField {
			w.warn(m, m.Name, "the kernel reaches the member '%s' through the host's 'this'; copy it to a local variable first, or %s", m.Name, w.copyThis)
		} else if isMethod && method.IsMethod() && usesThis(method, map[*front.Func]bool{}) {
			w.warn(m, m.Name, "the kernel calls '%s' on the host's 'this', whose members it uses; %s", m.Name, w.copyThis)
		}
		return
	}
	pointer := front.VarOf(m.X)
	isLocalPointer := pointer != nil && pointer.Automatic() && pointer.Type.NonReference().Kind == front.Pointer
	if m.Arrow && isField && isLocalPointer && !w.lambda.Contains(pointer.Pos) && w.library != front.SYCL {
		if use := w.hostUseOf(pointer); use != nil {
			w.warn(m, pointer.Name, "the kernel follows '%s', which points to an object of the host; copy '%s' to a local variable first", pointer.Name, m.Name).
				Notef(use.Pos(), "the host follows it here")
		}
	}
}

func usesThis(method *front.Func, seen map[*front.Func]bool) (uses bool) {
	seen[method] = true
	front.Inspect(method.Body, func(n front.Node) bool {
		if m, ok := n.(*front.Member); ok {
			if _, ofThis := front.Unparen(m.X).(*front.This); ofThis {
				field, isField := m.Object.(*front.Var)
				callee, isMethod := m.Object.(*front.Func)
				uses = uses || isField && field.Kind == front.Field || isMethod && !seen[callee] && usesThis(callee, seen)
			}
		}
		return !uses
	})
	return uses
}

// hostUseOf returns where the host follows a pointer to a field, unless the object may be in managed memory.
func (w *kernelWalk) hostUseOf(pointer *front.Var) (use front.Node) {
	class := pointer.Type.NonReference().Elem.Class
	if class == nil || !slices.ContainsFunc(class.Fields, func(field *front.Var) bool { return w.isHostOnly(field.Type) }) && !w.hasHostConstructor(class) {
		return nil
	}
	front.Inspect(w.owner.Body, func(n front.Node) bool {
		if m, ok := n.(*front.Member); ok && use == nil && m.Arrow && front.VarOf(m.X) == pointer {
			use = m
		}
		return use == nil
	})
	return use
}

func (w *kernelWalk) hasHostConstructor(class *front.Class) bool {
	return w.library == front.Kokkos && !slices.ContainsFunc(class.Methods, layer.IsMarked) &&
		slices.ContainsFunc(class.Methods, func(fn *front.Func) bool { return fn.Kind == front.Constructor && !fn.Implicit && !fn.Defaulted })
}

// isHostOnly reports whether a type is one of the standard library's that keep their elements on the host's heap.
func (w *kernelWalk) isHostOnly(t *front.Type) bool {
	class, _ := w.info.ClassOf(t)
	return class != nil && class.Model && class.Parent != nil && class.Parent.Declared().Name == "std" &&
		slices.Contains([]string{"vector", "basic_string", "string", "map", "unordered_map", "set", "list", "deque"}, class.Name)
}

func (w *kernelWalk) checkCall(e front.Expr, in *front.Func) {
	if use := w.info.UseOf(e); use.Role == layer.Element && use.Object != nil && w.library == front.Kokkos {
		if name := w.u.Spelled(use.Object); len(w.calls) == 0 && w.info.SideOf(use.Object.Type()).IsHost() && w.onDevice && !w.isBuiltForHost() {
			w.warn(e, name, "the kernel uses '%s', a View in host memory; use the View on the device that it mirrors", name)
		}
		return
	}
	fn := front.Callee(e)
	call, isCall := e.(*front.Call)
	if fn == nil && isCall {
		fn = onlyCandidate(call, in)
	}
	switch {
	case fn == nil:
	case fn.Model:
		if object := w.info.UseOf(e).Object; object != nil && w.isHostOnly(object.Type()) && !w.isConditional(e.Pos(), in) {
			w.warn(e, w.u.Spelled(object), "the kernel uses '%s', a container whose elements are in host memory", w.u.Spelled(object))
		}
	case w.isHostFunction(fn) && !w.isConditional(e.Pos(), in):
		macro := map[front.Layers]string{front.Kokkos: "KOKKOS_INLINE_FUNCTION", front.RAJA: "RAJA_HOST_DEVICE"}[w.library]
		w.warn(e, fn.Name, "the kernel calls '%s', which exists only on the host; declare it %s", fn.Name, macro).Notef(fn.Pos, "'%s' is declared here", fn.Name)
	case isCall && fn.Kind != front.LambdaBody && !w.isHelper:
		w.calls = append(w.calls, call)
		w.walk(fn)
		w.calls = w.calls[:len(w.calls)-1]
	}
}

// isBuiltForHost reports whether the kernel is there only because a library lists the spaces that it is built for:
//
//	template struct Neighbours<Kokkos::HostSpace>;
func (w *kernelWalk) isBuiltForHost() bool {
	args := w.owner.TemplateArgs
	if class := w.owner.Class(); class != nil {
		args = slices.Concat(args, class.TemplateArgs)
	}
	return w.owner.Instantiated && slices.ContainsFunc(args, func(arg front.TemplateArg) bool { return arg.Type != nil && w.info.SideOf(arg.Type).IsHost() })
}

// isHostFunction reports whether a function surely lacks a mark for the device. SYCL needs none, and a GPU's compiler has its own check.
func (w *kernelWalk) isHostFunction(fn *front.Func) bool {
	needsNone := fn.Constexpr || fn.Implicit || fn.Defaulted || fn.Kind == front.LambdaBody || fn.ExternC
	isInDoubt := w.hidesSpaces || layer.HasAttr(fn, layer.UnknownMacro) || w.u.Locate(fn.Pos).Origin > front.ProjectHeader
	return w.library != front.SYCL && w.u.Options.GPU == front.NoModel && !needsNone && !isInDoubt && !layer.IsMarked(fn)
}

// onlyCandidate returns the function that a template as written calls, if only one has the name.
func onlyCandidate(call *front.Call, in *front.Func) *front.Func {
	var name string
	switch callee := front.Unparen(call.Fun).(type) {
	case *front.Ident:
		// Lookup by the arguments may find more for a name that is not qualified.
		if len(callee.Overloads) == 1 && (callee.Overloads[0].IsMethod() || callee.Qualified && !callee.Overloads[0].Model) {
			return callee.Overloads[0]
		}
	case *front.Member:
		if _, ofThis := front.Unparen(callee.X).(*front.This); ofThis {
			name = callee.Name
		}
	}
	for layer.Around(in) != nil {
		in = layer.Around(in)
	}
	if name == "" || in.Class() == nil {
		return nil
	}
	named := slices.DeleteFunc(slices.Clone(in.Class().Methods), func(fn *front.Func) bool { return fn.Name != name })
	if len(named) != 1 {
		return nil
	}
	return named[0]
}
