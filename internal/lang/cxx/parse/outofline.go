package parse

import "github.com/hpcvet/hpcvet/front"

// patternsAround lists the class templates, as written, that a qualified name lies in, innermost first.
func patternsAround(n *name) (patterns []*variant) {
	if n.in == nil {
		return nil
	}
	for class := n.in.class(); class != nil; class = class.Class() {
		if v := classOf(class).variant; v != nil && v.pattern == class {
			patterns = append(patterns, v)
		}
	}
	return patterns
}

// ownHeader returns the header that belongs to the declared name itself, rather than to its classes.
func (p *parser) ownHeader(h *header, n *name) *header {
	headers := 0
	for each := h; each != nil && !each.instantiates; each = each.outer {
		headers++
	}
	if headers <= len(patternsAround(n)) {
		return nil
	}
	return h
}

// registerOutside remembers a definition of a class template's member, for its instances to replay.
func (p *parser) registerOutside(h *header, n *name) {
	patterns := patternsAround(n)
	if h == nil || len(patterns) == 0 {
		return
	}
	v := patterns[len(patterns)-1]
	if v.outside == nil {
		v.outside = map[string][]*header{}
	}
	v.outside[n.key()] = append(v.outside[n.key()], h.outermost())
}

// attachDefinitions replays, for an instance, the definitions outside the class of the members with a key.
func (p *parser) attachDefinitions(class *front.Class, key string) {
	if outer := class.Class(); outer != nil {
		p.attachDefinitions(outer, key)
	}
	info := classOf(class)
	if info.variant == nil || class.Templated {
		return
	}
	for _, h := range info.variant.outside[key] {
		if info.attached[h.end] {
			continue
		}
		if info.attached == nil {
			info.attached = map[int]bool{}
		}
		info.attached[h.end] = true
		from := h.within(h.end, info.bound)
		from.instance = class.Pos.Instance()
		p.replay(from, func() { p.declaration(nil) })
	}
}

// patternNamed returns the class as written that a dependent qualifier of a declarator means, or nil.
func (p *parser) patternNamed(t *front.Type) *front.Class {
	var class *front.Class
	switch form := formOf(t); {
	case form.template != nil && form.template.primary != nil:
		class = form.template.primary.pattern
		if v := form.template.partialFor(form.args, nil); v != nil {
			class = v.pattern
		}
	case form.outer != nil:
		if outer := p.patternNamed(form.outer); outer != nil {
			if b := classOf(outer).scope.own(form.member); b != nil && b.object != nil {
				class, _ = b.object.(*front.Class)
			} else if b != nil && b.template != nil {
				class = b.template.primary.pattern
			}
		}
	}
	if class == nil || !p.completeClass(class) {
		return nil
	}
	return class
}
