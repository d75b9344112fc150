package lower

import (
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
)

// denseCall lowers the methods of a matrix or vector that owns its numbers, and
// returns nil for those that use it whole. Its elements count as inside the object.
func (l *lowerer) denseCall(c *invocation) *ir.Instr {
	if c.has("extent") && c.object != nil {
		return l.load(l.fieldAddr(c.this, l.fieldNamed(c.fn.Name)), wideType, c.object)
	}
	fixed, isElement := c.word("element")
	if !isElement {
		return nil
	}
	t, addr := elementType(c.thisType), l.fieldAddr(c.this, ir.Inline)
	switch len(c.args) {
	case 0:
		index, _ := strconv.Atoi(fixed)
		return l.element(addr, l.integer(int64(index)), t)
	case 1:
		return l.element(addr, c.args[0], t)
	}
	return l.element(l.element(addr, c.args[0], &front.Type{Kind: front.Array, Elem: t, Len: front.UnknownLength}), c.args[1], t)
}

func isDense(class *front.Class) bool {
	if class == nil {
		return false
	}
	_, dense := ir.Word(&class.Entity, "dense")
	return dense
}
