package regions

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/items"
)

// Nest is the loops that a loop directive applies to.
type Nest struct {
	// Loops are the loops as written, outermost first, as far as they were
	// found. Those that a loop transformation inside rewrites are among them.
	// For fuse they are the outer loops of the sequence.
	Loops []*Loop
	// Depth is how many nested loops the directive needs, by the clause DepthFrom
	// if that is not nil. It is 1 where the clause's value is not known.
	Depth     int
	DepthFrom *front.Clause
	// Found is how many it has, counting those that transformations generate.
	// If they are too few, Stop is the statement that stands where the next
	// should, or nil if the directive has no statement.
	Found int
	Stop  front.Stmt
	// Joined is the number of loops in the sequence of a fuse directive.
	Joined int
	// Transforms are the loop transformations inside that generate its loops.
	Transforms []*Region

	// generated has, for each loop that a transformation leaves behind, the
	// indices in Loops of the loops whose iterations it runs through.
	generated [][]int
}

// Loop returns the loop of the nest that v counts, or nil. n may be nil.
func (n *Nest) Loop(v *front.Var) *Loop {
	if n != nil && v != nil {
		for _, l := range n.Loops {
			if l.Counter == v {
				return l
			}
		}
	}
	return nil
}

// IsTransform reports whether d is one of OpenMP's loop transformations.
func IsTransform(d *front.Directive) bool {
	switch d.Name {
	case "tile", "stripe", "unroll", "reverse", "interchange", "fuse", "split":
		return true
	}
	return false
}

func (t *Tree) nestOf(u *front.Unit, d *front.Directive) *Nest {
	n := &Nest{Depth: 1}
	divided := n.readDepth(u, d)
	if d.Name == "fuse" {
		t.readSequence(u, d, n)
		return n
	}
	var levels [][]int
	for next := d.Body; len(levels) < n.Depth; next = n.Loops[len(n.Loops)-1].Body {
		s, beside := Unlabelled(Unwrap(next)), []front.Stmt(nil)
		if len(levels) > 0 {
			s, beside = onlyLoop(s)
		}
		first := len(n.Loops)
		more := t.extend(u, n, s)
		if len(more) == 0 {
			n.Stop = s
			break
		}
		n.Loops[first].Beside = beside
		levels = append(levels, more...)
		if d, ok := s.(*front.Directive); ok && d.Has("unroll", "fuse") && len(levels) < n.Depth {
			n.Stop = s // the body of the generated loop is no single loop
			break
		}
	}
	n.Found = min(len(levels), n.Depth)
	if len(n.Loops) > 0 && n.Loops[0].Declared && n.Loops[0].Counter.Has(front.ConstructEntity) {
		divided = len(levels) // the directive applies to every control of a do concurrent
	}
	for _, level := range levels[:min(len(levels), divided)] {
		for _, i := range level {
			n.Loops[i].Divided = true
		}
	}
	if n.Found == n.Depth {
		n.generated = generatedBy(u, d, levels, n.Depth)
	}
	return n
}

// readDepth sets Depth, and returns how many of those loops are divided.
func (n *Nest) readDepth(u *front.Unit, d *front.Directive) (divided int) {
	divided = 1
	if d.Name == "interchange" && d.Clause("permutation") == nil {
		n.Depth, divided = 2, 2
	}
	for _, c := range d.Clauses {
		if c.Misplaced || len(c.Args) == 0 {
			continue
		}
		count := len(c.Args)
		switch c.Name {
		case "collapse", "ordered":
			value, known := items.Int(u, c.Args[0])
			if !known || value < 1 {
				continue
			}
			count = int(min(value, 1<<20))
		case "tile", "sizes", "permutation":
		default:
			continue
		}
		if count > n.Depth || count == n.Depth && n.DepthFrom == nil {
			n.Depth, n.DepthFrom = count, c
		}
		if c.Name != "ordered" {
			divided = max(divided, count)
		}
	}
	return divided
}

// extend adds the loop s, or the loops under the transformation s, and returns
// the levels that this gives the nest.
func (t *Tree) extend(u *front.Unit, n *Nest, s front.Stmt) (levels [][]int) {
	first := len(n.Loops)
	if l := LoopOf(u, s); l != nil {
		n.Loops = append(n.Loops, l)
		return [][]int{{first}}
	}
	if loop, ok := s.(*front.DoConcurrent); ok && !loop.Forall {
		for _, control := range loop.Controls {
			levels = append(levels, []int{len(n.Loops)})
			n.Loops = append(n.Loops, counted(u, loop, control, loop.Body))
		}
		return levels
	}
	d, _ := s.(*front.Directive)
	if d == nil || !IsTransform(d) || t.of[d].Nest == nil {
		return nil
	}
	inner := t.of[d]
	n.Transforms = append(append(n.Transforms, inner), inner.Nest.Transforms...)
	for _, l := range inner.Nest.Loops {
		own := *l
		own.Divided = false
		n.Loops = append(n.Loops, &own)
	}
	for _, level := range inner.Nest.generated {
		shifted := make([]int, len(level))
		for i, index := range level {
			shifted[i] = first + index
		}
		levels = append(levels, shifted)
	}
	return levels
}

// generatedBy returns the levels that d makes of those under it, of which it
// takes the first depth.
func generatedBy(u *front.Unit, d *front.Directive, levels [][]int, depth int) [][]int {
	switch d.Name {
	case "tile", "stripe":
		return slices.Concat(levels[:depth], levels)
	case "reverse":
		return levels
	case "unroll":
		if d.Clause("partial") != nil {
			return levels[:1]
		}
	case "interchange":
		order := slices.Clone(levels)
		permutation := d.Clause("permutation")
		if permutation == nil {
			order[0], order[1] = order[1], order[0]
			return order
		}
		for i, arg := range permutation.Args {
			if from, known := u.Int(arg); known && 1 <= from && from <= int64(depth) && i < depth {
				order[i] = levels[from-1]
			}
		}
		return order
	}
	return nil
}

// readSequence reads the loops that fuse joins.
func (t *Tree) readSequence(u *front.Unit, d *front.Directive, n *Nest) {
	block, ok := d.Body.(*front.Block)
	if !ok || len(block.Stmts) == 0 {
		n.Stop = d.Body
		return
	}
	var fused []int
	for _, s := range sequence(block) {
		levels := t.extend(u, n, s)
		if len(levels) == 0 {
			n.Stop = s
			return
		}
		fused = append(fused, levels[0]...)
		n.Joined++
	}
	for _, i := range fused {
		n.Loops[i].Divided = true
	}
	n.Found, n.generated = 1, [][]int{fused}
}

// sequence returns the statements of a block and of the blocks in it.
func sequence(block *front.Block) (all []front.Stmt) {
	for _, s := range block.Stmts {
		if inner, ok := s.(*front.Block); ok {
			all = append(all, sequence(inner)...)
		} else {
			all = append(all, s)
		}
	}
	return all
}

// Unwrap returns s without the blocks around it that hold nothing else.
func Unwrap(s front.Stmt) front.Stmt {
	for {
		block, ok := s.(*front.Block)
		if !ok || len(block.Stmts) != 1 {
			return s
		}
		s = block.Stmts[0]
	}
}

// onlyLoop returns the one loop in the block s and the statements beside it,
// looking into inner blocks if s has no loop of its own. If there is no such
// loop it returns s.
func onlyLoop(s front.Stmt) (loop front.Stmt, beside []front.Stmt) {
	for level := []front.Stmt{s}; len(level) > 0; {
		var loops, deeper []front.Stmt
		for _, stmt := range level {
			scoped, isScoped := stmt.(*front.Scoped)
			switch block, isBlock := stmt.(*front.Block); {
			case isBlock:
				deeper = append(deeper, block.Stmts...)
			case isScoped && scoped.Keyword == "block":
				deeper = append(deeper, scoped.Body.Stmts...)
			case isLoop(Unlabelled(stmt)):
				loops = append(loops, Unlabelled(stmt))
			default:
				beside = append(beside, stmt)
			}
		}
		if len(loops) > 1 {
			break
		}
		if len(loops) == 1 {
			return loops[0], append(beside, deeper...)
		}
		level = deeper
	}
	return s, nil
}

func isLoop(s front.Stmt) bool {
	switch s := s.(type) {
	case *front.For, *front.RangeFor, *front.DoLoop:
		return true
	case *front.DoConcurrent:
		return !s.Forall
	case *front.Directive:
		return IsTransform(s)
	}
	return false
}
