package flow

import "github.com/hpcvet/hpcvet/front"

// Point is the place of one node in a graph.
type Point struct {
	Block *Block
	Index int // in Block.Nodes
}

// Node returns the node at p.
func (p Point) Node() front.Node { return p.Block.Nodes[p.Index] }

// Locate returns the point of the block node that is or holds n; for a
// directive with a body, that of its Enter. It fails for unreachable code and
// for statements that only hold others.
func (g *Graph) Locate(n front.Node) (Point, bool) {
	if g.points == nil {
		g.points = map[front.Node]Point{}
		for _, block := range g.Blocks {
			for i, node := range block.Nodes {
				if enter, ok := node.(*Enter); ok {
					g.points[enter.Directive] = Point{block, i}
				}
				Inspect(node, func(inner front.Node) bool {
					g.points[inner] = Point{block, i}
					return true
				})
			}
		}
	}
	p, ok := g.points[n]
	return p, ok
}

// Walk visits, once each, the points that can follow from. It does not go past
// a point for which visit returns false, and reports whether it reached Exit.
func (g *Graph) Walk(from Point, visit func(Point) bool) (exits bool) {
	seen := make([]bool, len(g.Blocks))
	for queue := []Point{{from.Block, from.Index + 1}}; len(queue) > 0; queue = queue[1:] {
		p, end := queue[0], len(queue[0].Block.Nodes)
		again := p.Block == from.Block && p.Index <= from.Index
		if again {
			end = min(end, from.Index+1)
		}
		for p.Index < end && visit(p) {
			p.Index++
		}
		if p.Index < end || again {
			continue
		}
		exits = exits || p.Block == g.Exit
		for _, succ := range p.Block.Succs {
			if !seen[succ.Index] {
				seen[succ.Index] = true
				queue = append(queue, Point{succ, 0})
			}
		}
	}
	return exits
}
