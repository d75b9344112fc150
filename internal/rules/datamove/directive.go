package datamove

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/access"
	"github.com/hpcvet/hpcvet/internal/spec/items"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
)

// kernel is the offloaded construct that is running.
type kernel struct {
	region *regions.Region
	body   front.Span
	queue  queue
	// unsure is set if it may run on the host instead.
	unsure       bool
	needsPresent bool // default(present) covers its pointers
	read         []*place
	// doubtful lists reads under a guard, which an earlier iteration may serve
	// if the kernel turns out to write the same array elsewhere.
	doubtful []unsetRead
}

// unsetRead is a read of a device's copy that has been given no values.
type unsetRead struct {
	access.Access
	object object
	place  *place
}

func movesData(d *front.Directive) bool {
	if d.Model == front.OpenMP {
		return strings.HasPrefix(d.Name, "target") || strings.HasSuffix(d.Name, "metadirective")
	}
	return d.Has("parallel", "serial", "kernels", "data", "enter data", "exit data", "update", "host_data")
}

func (r *run) directive(d *front.Directive) {
	for c := range items.Clauses(d) {
		for _, arg := range c.Args {
			r.evaluate(arg)
		}
	}
	region := r.tree.Region(d)
	switch {
	case region == nil:
	case r.kernel != nil:
		if d.Has("target") {
			r.kernel.unsure = true // it runs back on the host
		}
		r.region = region
		r.stmt(d.Body)
	case !movesData(d):
		r.await(d)
		r.region = region
		r.hostBody(d)
	default:
		r.await(d)
		r.dataDirective(region)
	}
}

// hostBody runs the body of a construct that stays on the host.
func (r *run) hostBody(d *front.Directive) {
	if d.Body == nil {
		return
	}
	concurrent := d.Has("sections", "task", "taskloop") && r.active(d.Body) || d.Clause("private", "firstprivate") != nil && r.active(d.Body)
	if concurrent {
		r.forgetAll()
	}
	r.stmt(d.Body)
	if concurrent {
		r.forgetAll()
	}
	if d.Model == front.OpenMP && d.Clause("nowait") == nil && d.Has("parallel", "single", "for", "sections", "taskgroup", "taskloop", "scope") {
		r.finish(func(operation) bool { return true })
	}
}

// move is one item that a directive maps or updates.
type move struct {
	mapping
	place         *place
	in, out       bool
	always, zero  bool
	deletes       bool // it ends the mapping, however many hold it
	needsPresence bool
}

func (r *run) dataDirective(region *regions.Region) {
	d := region.Directive
	q := r.queueOf(d)
	moves, certain := r.moves(region)
	if !certain {
		for _, m := range moves {
			r.forget(m.place)
		}
	}
	switch {
	case !certain:
	case d.Name == "update" || d.Name == "target update":
		for _, m := range moves {
			r.update(m, q)
		}
	case strings.HasSuffix(d.Name, "exit data"):
		r.leave(moves, q, false, d.Pos())
	default:
		r.enter(moves, q, d.Body != nil)
	}
	if d.Body == nil {
		return
	}
	r.region = region
	if sharing.Offloads(d) || strings.HasSuffix(d.Name, "metadirective") {
		r.offload(region, q, !certain)
	} else {
		r.lendAddresses(d)
		r.stmt(d.Body)
		r.lendAddresses(d)
	}
	if d.Name == "target data" && d.Clause("nogroup") == nil && r.hasTaskgroup(d) {
		r.finish(func(operation) bool { return true })
	}
	if certain && !r.dead {
		r.leave(moves, q, true, d.End())
	}
}

// hasTaskgroup reports whether a target data construct is OpenMP 6.0's, which
// waits for the tasks in it.
func (r *run) hasTaskgroup(d *front.Directive) bool {
	return r.Options.OpenMPVersion >= 60 || r.Text(front.Span{First: d.NamePos, Last: d.NamePos}) == "target_data"
}

func (r *run) offload(region *regions.Region, q queue, unsure bool) {
	d := region.Directive
	for _, use := range r.table.Uses(region) {
		// The value of a firstprivate variable is taken from the host.
		if s, _ := r.table.OnDevice(region, use.Var); s.Attribute == sharing.Firstprivate && use.Var.Type.IsArithmetic() && r.model == front.OpenMP && !unsure && r.readsFirst(d, use) {
			name := &front.Ident{Typed: front.Typed{Span: front.Span{First: use.Pos, Last: use.Pos}, T: use.Var.Type}}
			r.onHost(access.Access{Kind: access.Read, Expr: name}, r.variable(use.Var), span{})
		} else if s.Attribute == sharing.DevicePointer {
			r.blurTarget(use.Var)
		}
	}
	guarded, optional, loops, mark := r.guarded, r.optional, r.loops, r.fork()
	r.guarded, r.optional, r.loops = false, false, nil
	r.kernel = &kernel{region: region, body: front.Span{First: d.Body.Pos(), Last: d.Body.End()}, queue: q, unsure: unsure}
	for around := range region.Outward() {
		if c := around.Directive.Clause("default"); c != nil && c.Keyword == "present" {
			r.kernel.needsPresent = true
		}
	}
	r.stmt(d.Body)
	for i, read := range r.kernel.doubtful {
		if !slices.ContainsFunc(r.kernel.doubtful[:i], func(earlier unsetRead) bool { return earlier.place == read.place }) {
			r.reportUnset(read.Access, read.object)
		}
	}
	r.kernel, r.guarded, r.optional, r.loops = nil, guarded, optional, loops
	r.rejoin(mark)
}

func (r *run) readsFirst(d *front.Directive, use sharing.Use) bool {
	if len(r.object(r.variable(use.Var)).onDevice) == 0 {
		return false
	}
	list, known := r.inKernels[d]
	if !known {
		list = access.In(d.Body)
		r.inKernels[d] = list
	}
	i := slices.IndexFunc(list, func(a access.Access) bool { return a.Path.Root == use.Var })
	return i >= 0 && list[i].Kind&access.Read != 0
}

// lendAddresses follows host code that is given device addresses, and may do
// anything with the copies there.
func (r *run) lendAddresses(d *front.Directive) {
	for _, item := range items.Items(d, "use_device", "use_device_ptr", "use_device_addr") {
		if v := sharing.Base(item); v != nil {
			r.blurTarget(v)
			if p := r.locate(pathOf(v)).place; p != nil && r.passesAddressOn(d, v) {
				r.giveUp(r.pointee(p).to)
				r.giveUp(p)
			}
		}
	}
}

// passesAddressOn reports whether the body of d keeps the device address of v in a variable.
func (r *run) passesAddressOn(d *front.Directive, v *front.Var) (found bool) {
	front.Inspect(d.Body, func(n front.Node) bool {
		if store, ok := n.(*front.Binary); ok && store.Op == "=" && !store.Y.Type().IsArithmetic() {
			found = found || rootOf(access.Target(store.Y)) == v
		}
		return !found
	})
	return found
}

func pathOf(v *front.Var) access.Path {
	if v.Kind == front.Field {
		return access.Path{This: true, Steps: []access.Step{{Field: v}}}
	}
	return access.Path{Root: v}
}

func (r *run) blurTarget(v *front.Var) {
	if p := r.locate(pathOf(v)).place; p != nil {
		r.blur(p)
	}
}

// moves lists what a directive maps or updates, and reports whether it surely does.
func (r *run) moves(region *regions.Region) (moves []move, certain bool) {
	d := region.Directive
	certain = !d.Malformed() && !strings.HasSuffix(d.Name, "metadirective")
	for c := range items.Clauses(d) {
		switch {
		case c.Name == "if" && (c.WithRole(front.RoleDirective) == nil || strings.HasPrefix(c.WithRole(front.RoleDirective).Name, "target")):
			value, known := int64(0), false
			if len(c.Args) > 0 {
				value, known = r.Int(c.Args[0])
			}
			certain = certain && known && value != 0
		case c.Name == "self" && d.Name != "update", c.Name == "in_reduction", c.Name == "device" && c.Modifier("ancestor") != nil:
			certain = false
		case c.Nested != nil:
			r.forgetAll()
		case isDataClause(d, c):
			for _, item := range c.Items {
				moves = merged(moves, r.moveOf(d, c, item))
			}
		}
	}
	if sharing.Offloads(d) {
		moves = append(moves, r.implicitMoves(region, moves)...)
	}
	return moves, certain
}

func isDataClause(d *front.Directive, c *front.Clause) bool {
	switch c.Name {
	case "map", "to", "from", "copy", "copyin", "copyout", "create", "present", "no_create", "delete", "host", "self", "attach", "detach":
		return true
	}
	return c.Name == "device" && d.Name == "update"
}

func transfersAnything(d *front.Directive) bool {
	return slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool {
		in, out := sharing.Transfers(d, c)
		return in || out
	})
}

// merged adds m to moves, or to the move that has its place already.
func merged(moves []move, m move) []move {
	if m.place == nil {
		return moves
	}
	for i := range moves {
		if other := &moves[i]; other.place == m.place {
			other.in, other.out, other.always, other.span = other.in || m.in, other.out || m.out, other.always || m.always, span{}
			if other.needsPresence && !m.needsPresence {
				other.needsPresence, other.mapping = false, m.mapping
				other.span = span{}
			}
			return moves
		}
	}
	return append(moves, m)
}

func (r *run) moveOf(d *front.Directive, c *front.Clause, item front.Expr) move {
	m := move{mapping: mapping{directive: d, clause: c, pos: item.Pos(), text: r.Text(item)}}
	m.in, m.out = sharing.Transfers(d, c)
	m.in, m.out = m.in || c.Name == "device", m.out || c.Name == "self" || c.Name == "host"
	m.always, m.zero = c.Modifier("always", "alwaysin", "alwaysout") != nil, c.Modifier("zero") != nil
	m.deletes = c.Modifier("delete") != nil || d.Clause("finalize") != nil
	m.needsPresence = c.Name == "present" || c.Modifier("present") != nil || d.Name == "update" && d.Clause("if_present") == nil

	var first *front.Section // the one nearest to the array
	rows := false            // it takes in what the elements point to
	for at := front.Unparen(item); ; at = front.Unparen(first.X) {
		section, ok := at.(*front.Section)
		if !ok {
			break
		}
		rows = rows || first != nil && first.X.Type().Kind == front.Pointer
		first = section
	}
	l := r.locate(access.Place(item))
	if first != nil {
		l = r.locate(access.Target(first.X))
	}
	_, element := front.Unparen(item).(*front.Index)
	empty := false
	if first != nil {
		length, known := items.Signed(r.Unit, first.Length)
		empty = known && length == 0
		if _, row := front.Unparen(first.X).(*front.Index); !row || first.X.Type().Kind == front.Pointer {
			m.span = r.sectionOf(first, l)
		}
		if l.place != nil && !l.manyObjects && l.place.container() == nil {
			r.checkAllocation(first, m.span, l.place)
		}
	}
	switch {
	case l.place == nil:
		r.forgetAll()
	case empty:
	case rows || l.manyObjects || r.hasMappers && item.Type().Element().Kind == front.Record || c.Modifier("iterator", "self") != nil:
		r.giveUp(l.place)
	case c.Name == "attach" || c.Name == "detach" || first == nil && item.Type().Kind == front.Pointer:
		// A pointer on its own: compilers differ in what becomes of its target.
		if target := r.pointee(l.place).to; r.model == front.OpenACC && r.object(target).presence != present {
			r.forget(target)
		}
	case c.Name == "no_create", element && d.Name != "update" && d.Name != "target update":
		r.forget(l.place)
	default:
		if element && l.indexed {
			m.span = span{l.subscript, l.subscript, true, true}
		}
		if l.place.container() != nil && !l.place.indirect {
			m.span = span{} // subscripts are followed only in the first dimension of a whole object
		}
		m.place = l.place
	}
	return m
}

// implicitMoves lists the variables that a compute construct copies unasked.
func (r *run) implicitMoves(region *regions.Region, listed []move) (moves []move) {
	for _, use := range r.table.Uses(region) {
		s, _ := r.table.OnDevice(region, use.Var)
		p := r.locate(pathOf(use.Var)).place
		if p == nil || use.Var.Type.NonReference().Kind == front.Pointer {
			continue
		}
		if s.Attribute == sharing.Unknown || s.Attribute == sharing.Unlisted || r.hasMappers && holdsPointers(use.Var.Type.NonReference()) {
			r.forget(p)
			continue
		}
		byDefault := s.Clause != nil && s.Clause.Name == "default"
		if !s.In && !s.Out && !byDefault || slices.ContainsFunc(listed, func(m move) bool { return m.place.meets(p) }) || r.hasMappedMember(p) {
			continue
		}
		moves = append(moves, move{mapping: mapping{directive: region.Directive, pos: use.Pos, text: use.Var.Name}, place: p, in: s.In, out: s.Out, needsPresence: byDefault})
	}
	return moves
}

func (r *run) hasMappedMember(p *place) bool {
	return slices.ContainsFunc(p.children, func(member *place) bool {
		o, tracked := r.objects[member]
		return !member.indirect && (tracked && o.presence == present && r.holder(member) == member || r.hasMappedMember(member))
	})
}
