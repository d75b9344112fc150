// Package layer says what an expression means to Kokkos, SYCL or RAJA. That comes from the words
// in their model headers, or from the name of a method where the object's type depends on a template's parameter.
package layer

import (
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// Role is the argument of the word "layer" on a function or a class. docs/models.md lists them.
// It is also the Name of the instructions that a call becomes.
type Role string

// The roles that more than the lowering knows.
const (
	For    Role = "for"
	Reduce Role = "reduce"
	Scan   Role = "scan"
	Single Role = "single"
	Task   Role = "task"
	ForAll Role = "forall"
	Nest   Role = "nest"
	Launch Role = "launch"
	Inner  Role = "inner"
	Submit Role = "submit"

	ThreadRange     Role = "thread range"
	TeamVectorRange Role = "team vector range"
	VectorRange     Role = "vector range"
	PerTeam         Role = "per team"
	PerThread       Role = "per thread"
	Member          Role = "member"
	Barrier         Role = "barrier"
	Collective      Role = "collective"
	Exchange        Role = "exchange"
	LeagueRank      Role = "league rank"
	TeamRank        Role = "team rank"

	View    Role = "view"
	Element Role = "element"
	Reducer Role = "reducer"
	Mirror  Role = "mirror"    // Args: the mirror's elements and the original's
	Copy    Role = "deep copy" // Args: the elements to and from
	Dual    Role = "dual"      // Args: the elements on the host and on the device; so too for the next three
	Modify  Role = "modify"    // the third is the Side
	Sync    Role = "sync"      // likewise
	Reshape Role = "reshape"
	Wait    Role = "wait"
	Free    Role = "free"
	Depend  Role = "depend"

	// These are only the Names of instructions.

	Index    Role = "index"    // Args: the index of a parallel loop, its first value and its end
	Made     Role = "made"     // Args: the elements of a new View, and its extents
	Carve    Role = "carve"    // Args: the level of scratch memory, and the bytes that are taken of it
	Buffered Role = "buffered" // the next work uses a buffer, by which the runtime orders it
	Teams    Role = "teams"    // Args: the size of a team, and the bytes of scratch memory at each level
)

// RunsCode reports whether a call of the role is given a lambda or functor to run.
func (r Role) RunsCode() bool {
	switch r {
	case For, Reduce, Scan, Single, Task, ForAll, Nest, Launch, Inner:
		return true
	}
	return false
}

// IsNestedRange reports whether the role shares a loop out within a team.
func (r Role) IsNestedRange() bool {
	return r == ThreadRange || r == TeamVectorRange || r == VectorRange
}

// The attributes that the front end puts on functions.
const (
	Portable     = "portable"      // KOKKOS_FUNCTION and its kin, outside CUDA and HIP
	UnknownMacro = "unknown macro" // one that may stand for those
)

// IsMarked reports whether a function is declared for the device too.
func IsMarked(fn *front.Func) bool {
	return fn.Written == front.HostDevice || fn.Written == front.Device || HasAttr(fn, Portable)
}

// HasAttr reports whether a function or its template has an attribute.
func HasAttr(fn *front.Func, name string) bool {
	return fn.Attr(name) != nil || fn.Pattern != nil && fn.Pattern.Attr(name) != nil
}

// IsLambdaMacro reports whether a name is of the kind that projects give to the head of a kernel, after KOKKOS_LAMBDA.
func IsLambdaMacro(name string) bool { return strings.HasSuffix(name, "_LAMBDA") }

// Around returns the function in whose body a lambda is written, or nil.
func Around(fn *front.Func) *front.Func {
	if fn.Kind != front.LambdaBody || fn.Class() == nil {
		return nil
	}
	return fn.Class().Func()
}

// InDeviceCode reports whether a function is marked, or is a lambda inside one that is.
func InDeviceCode(fn *front.Func) bool {
	return fn != nil && (IsMarked(fn) || fn.Written == front.Kernel || InDeviceCode(Around(fn)))
}

// byName holds the names that say enough where no declaration is found.
var byName = map[string]Role{
	"parallel_for": For, "parallel_reduce": Reduce, "parallel_scan": Scan, "deep_copy": Copy, "fence": Wait, "subview": "part",
	"TeamThreadRange": ThreadRange, "TeamVectorRange": TeamVectorRange, "ThreadVectorRange": VectorRange, "PerTeam": PerTeam, "PerThread": PerThread,
	"team_barrier": Barrier, "league_rank": LeagueRank, "team_rank": TeamRank, "team_size": "size", "league_size": "size",
	"team_broadcast": Collective, "team_reduce": Collective, "team_scan": Collective,
	"team_scratch": "scratch", "team_shmem": "scratch", "thread_scratch": "own scratch", "get_shmem": Carve, "set_scratch_size": "set scratch",
	"extent": "extent", "extent_int": "extent", "data": "data",
	"get_local_id": "local id", "get_global_id": "global id", "get_local_range": "local range", "get_sub_group": "ask",
	"get_group_id": "group id", "get_max_local_range": "lanes", "get_local_linear_id": TeamRank,
	"single_task": Task, "wait": Wait, "wait_and_throw": Wait,
}

// RoleOf returns the role of the function that an expression calls, and that function or one of its overloads if any is known.
func RoleOf(e front.Expr) (Role, *front.Func) {
	fn := front.Callee(e)
	call, isCall := e.(*front.Call)
	if fn == nil && isCall {
		switch callee := front.Unparen(call.Fun).(type) {
		case *front.Ident:
			if len(callee.Overloads) == 0 && callee.Object == nil && !callee.Qualified {
				return byName[callee.Name], nil
			} else if len(callee.Overloads) > 0 && !anyOwn(callee.Overloads) {
				fn = callee.Overloads[0]
			}
		case *front.Member:
			if t := callee.X.Type(); !t.Known() || t.Kind == front.Record && t.Class.Model {
				return byName[callee.Name], nil
			}
		}
	}
	if fn == nil {
		return "", nil
	}
	role, _ := ir.Word(&fn.Entity, "layer")
	return Role(role), fn
}

func anyOwn(funcs []*front.Func) bool {
	for _, fn := range funcs {
		if !fn.Model {
			return true
		}
	}
	return false
}

// Use is an expression that has a role.
type Use struct {
	Role   Role
	Func   *front.Func // may be nil
	Node   front.Expr
	Object front.Expr // of a method
	Args   []front.Expr
}

// Name returns the name that is called.
func (u Use) Name() string {
	if call, ok := u.Node.(*front.Call); ok {
		switch callee := front.Unparen(call.Fun).(type) {
		case *front.Ident:
			return callee.Name
		case *front.Member:
			return callee.Name
		}
	}
	return string(u.Role)
}

// Reader answers questions about the expressions and types of one reading.
type Reader struct {
	Unit *front.Unit
	// roles holds what the uses of a variable show it to be.
	roles map[*front.Var]Role
}

// UseOf takes an expression apart. The Role is "" if it has none.
func (r *Reader) UseOf(e front.Expr) Use {
	role, fn := RoleOf(e)
	use := Use{Role: role, Func: fn, Node: e}
	switch e := e.(type) {
	case *front.Call:
		use.Args = e.Args
		member, _ := front.Unparen(e.Fun).(*front.Member)
		switch {
		case role == "" && e.Func == nil && r.RoleOfType(e.Fun.Type()) == View:
			use.Role, use.Object = Element, e.Fun
		case fn != nil && fn.Name == "operator()":
			use.Object = e.Fun
		case member != nil:
			use.Object = member.X
			if role == "" && e.Func == nil {
				use.Role, use.Func = r.methodRole(member)
			}
		}
	case *front.Index:
		use.Object, use.Args = e.X, []front.Expr{e.Index}
	case *front.Binary:
		if use.Args = []front.Expr{e.X, e.Y}; fn != nil && fn.IsMethod() {
			use.Object, use.Args = e.X, use.Args[1:]
		}
	case *front.Unary:
		use.Object = e.X
	case *front.Cast:
		use.Object = e.X
	case *front.Construct:
		use.Args = e.Args
	}
	return use
}

// methodRole finds a method of a library's class whose arguments depend on a template's parameter.
func (r *Reader) methodRole(member *front.Member) (Role, *front.Func) {
	t := member.X.Type()
	if t.Kind == front.Pointer {
		t = t.Elem
	}
	if t.Kind == front.Record && t.Class.Model {
		for _, fn := range r.Unit.Methods(t, member.Name) {
			role, _ := ir.Word(&fn.Entity, "layer")
			return Role(role), fn
		}
	}
	return "", nil
}

// Origin follows an expression back through casts and the initialisers of local variables.
func Origin(e front.Expr) front.Expr {
	const farthest = 8
	for range farthest {
		e = front.Uncast(front.Written(e))
		if made, ok := e.(*front.Construct); ok && len(made.Args) == 1 && made.Type().Class == made.Args[0].Type().Class && made.Type().Class != nil {
			e = made.Args[0]
		} else if v := front.VarOf(e); v != nil && v.Kind == front.Local && v.Init != nil {
			e = v.Init
		} else {
			break
		}
	}
	return e
}

// RoleOfValue returns the role of an expression's type, or else of the call that its value comes from.
func (r *Reader) RoleOfValue(e front.Expr) Role {
	if role := r.RoleOfType(e.Type()); role != "" {
		return role
	}
	if v := front.VarOf(e); v != nil && r.roleByUse(v) != "" {
		return r.roleByUse(v)
	}
	origin := Origin(e)
	if role := r.RoleOfType(origin.Type()); role != "" {
		return role
	}
	use := r.UseOf(origin)
	switch {
	case use.Role == "set scratch":
		return Teams
	case use.Role == "ask" && use.Name() == "get_sub_group":
		return "sub-group"
	}
	return use.Role
}

// IsTeam reports whether a variable stands for a team: its type says so, or it is used as one.
func (r *Reader) IsTeam(v *front.Var) bool {
	return v != nil && (r.roleByUse(v) == Member || r.RoleOfType(v.Type) == Member)
}

func (r *Reader) roleByUse(v *front.Var) Role {
	if r.roles == nil {
		r.roles = map[*front.Var]Role{}
		for _, fn := range r.Unit.Funcs {
			front.Inspect(fn.Body, r.noteUse)
		}
		delete(r.roles, nil)
	}
	return r.roles[v]
}

func (r *Reader) noteUse(n front.Node) bool {
	call, ok := n.(*front.Call)
	if !ok {
		return true
	}
	use := r.UseOf(call)
	var first *front.Var
	if len(use.Args) > 0 && !use.Args[0].Type().Known() {
		first = front.VarOf(use.Args[0])
	}
	switch {
	case use.Role.IsNestedRange():
		r.roles[first] = Member
	case use.Object != nil && r.Unit.Layers&front.Kokkos != 0 && (use.Role == LeagueRank || use.Role == TeamRank || use.Role == Barrier):
		r.roles[front.VarOf(use.Object)] = Member
	case use.Role == "lanes":
		r.roles[front.VarOf(use.Object)] = "sub-group"
	case use.Role == Exchange && !strings.Contains(use.Name(), "scan"): // only a sub-group has shuffles
		r.roles[first] = "sub-group"
	case use.Role == Single && len(use.Args) > 0:
		if per := r.UseOf(use.Args[0]); len(per.Args) == 1 {
			r.roles[front.VarOf(per.Args[0])] = Member
		}
	}
	return true
}

// LibraryOf returns the library that a call belongs to.
func (r *Reader) LibraryOf(use Use) front.Layers {
	if use.Func != nil {
		var outermost front.Object = use.Func
		for outermost.Declared().Parent != nil {
			outermost = outermost.Declared().Parent
		}
		return map[string]front.Layers{"Kokkos": front.Kokkos, "sycl": front.SYCL, "RAJA": front.RAJA}[outermost.Declared().Name]
	}
	if use.Object != nil && use.Role.RunsCode() {
		return r.Unit.Layers & front.SYCL
	}
	return r.Unit.Layers & front.Kokkos
}
