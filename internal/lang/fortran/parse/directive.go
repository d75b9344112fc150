package parse

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/directive"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// pairingFault is a directive without its end, or an end without its directive.
type pairingFault struct {
	directive *front.Directive
	fault     front.Fault
	explained bool // it is an end, and stands for the one that another directive lacks
}

// directiveHeader reads the current statement as a directive, without consuming it.
func (p *parser) directiveHeader() *front.Directive {
	b := p.body
	d := &front.Directive{Model: p.options.Directives, Parent: p.scope.owner, Span: p.whole()}
	switch _, inProcedure := d.Parent.(*front.Func); {
	case !inProcedure || b.between:
		d.Placement = front.InNamespace
	case p.next < b.specified || !b.executes && p.startsDeclarative():
		d.Placement = front.InSpecification
	}
	p.directive = d
	directive.Parse(host{p}, d, nil)
	p.directive, p.failed = nil, false
	if p.source.Statements[p.next].Dangling {
		d.Faults = append(d.Faults, front.Fault{Pos: d.Last, Message: fmt.Sprintf("the line ends in '&', but the next does not start with '%s'", sentinelOf(d.Model))})
	}
	p.excuse(d)
	if f, ok := d.Parent.(*front.Func); ok && d.Association == front.OnDecl && !b.between {
		d.Decls = []front.Object{f}
	}
	return d
}

func sentinelOf(model front.Model) string {
	if model == front.OpenACC {
		return "!$acc"
	}
	return "!$omp"
}

// startsDeclarative reports whether the directive here can belong to a specification part.
func (p *parser) startsDeclarative() bool {
	switch first, _, _ := strings.Cut(p.word(), "_"); first {
	case "declare", "threadprivate", "groupprivate", "requires", "routine", "assumes":
		return true
	case "allocate":
		return !p.allocateFollows()
	}
	return false
}

// allocateFollows reports whether only allocate directives stand between this one and an allocate statement.
func (p *parser) allocateFollows() bool {
	defer func(next, at int) { p.next, p.at = next, at }(p.next, p.at)
	s := p.begin()
	for limit := p.next + 64; s.key == keyDirective && p.word() == "allocate" && p.next < limit; s = p.begin() {
		p.next++
	}
	return s.key == "allocate"
}

// appendDirective reads and consumes a directive, with the statements that it applies to.
func (p *parser) appendDirective(stmts []front.Stmt) []front.Stmt {
	b := p.body
	allocates := p.word() == "allocate" && p.allocateFollows()
	d := p.directiveHeader()
	p.unit.Directives = append(p.unit.Directives, d)
	p.next++
	if d.Name == "" {
		b.unclear = true
	} else if d.Association == front.Ends {
		p.unpaired(d, "'%s' ends nothing here", d.Name)
	}
	if d.Placement != front.InBlock && d.Association != front.OnBlock && d.Association != front.OnLoop || b.fn == nil {
		return append(stmts, d)
	}
	if d.Association != front.Declarative && d.Association != front.OnDecl {
		b.executes = true
	}
	var spilled []front.Stmt
	switch {
	case allocates:
		d.Association, b.executes = front.OnBlock, true
		setBody(d, p.following())
	case d.Name == "metadirective":
		if slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool { return c.Nested != nil && c.Nested.Association == front.OnLoop }) {
			setBody(d, p.following())
		} else if d.Association == front.OnBlock {
			d.Association = front.Standalone
		}
	case d.Name == "section":
		p.section(d)
	case d.Name == "atomic":
		p.atomic(d)
	case d.Association == front.OnLoop && d.Name != "fuse", d.Name == "dispatch", d.Name == "allocators":
		setBody(d, p.following())
		p.acceptEnd(d)
	case d.Name == "begin metadirective":
		spilled = p.directiveBlock(d)
		d.Leaves = []string{"metadirective"} // to the regions in it, it is one like any other
	case d.Association == front.OnBlock, d.Association == front.OnLoop:
		spilled = p.directiveBlock(d)
	}
	return append(append(stmts, d), spilled...)
}

func setBody(d *front.Directive, stmts []front.Stmt) {
	if len(stmts) > 0 {
		d.Body = oneStatement(stmts)
		d.Last = d.Body.End()
	}
}

// directiveBlock reads the statements up to a directive's end. If that is
// missing, it returns them, and the directive gets none.
func (p *parser) directiveBlock(d *front.Directive) (spilled []front.Stmt) {
	if d.Association == front.Begins {
		d.Association = front.OnBlock
	}
	var stmts []front.Stmt
	if key, _ := p.closer(); key == "block" && d.Model == front.OpenMP && !d.Has("sections") {
		// A block construct is the whole of the directive's block, and the end directive is optional.
		stmts = p.following()
		setBody(d, stmts)
		p.acceptEnd(d)
		return nil
	}
	earlier := len(p.body.pairing)
	block := p.nested(&frame{directive: d})
	if d.Has("sections") {
		groupFirstSection(block)
	}
	if d.Body, d.Last = block, max(d.Last, block.Last); p.acceptEnd(d) {
		return nil
	}
	wanted, inside := "end "+strings.TrimPrefix(d.Name, "begin "), p.body.pairing[earlier:]
	if i := slices.IndexFunc(inside, func(f pairingFault) bool { return f.directive.Association == front.Ends && !f.explained }); i >= 0 {
		// One mistake gives one fault: that end directive was meant for d.
		inside[i].explained = true
		inside[i].fault.Message = fmt.Sprintf("'%s' does not end the '%s' that is open, which needs '%s' in its own block", inside[i].directive.Name, d.Name, wanted)
		d.Faults = append(d.Faults, front.Fault{Pos: d.NamePos, Kind: front.Excused})
	} else {
		p.unpaired(d, "'%s' has no '%s' in the same block", d.Name, wanted)
	}
	p.unit.NotChecked(d.First, "a directive without its end")
	d.Body, d.Last = nil, d.Header.Last
	return block.Stmts
}

// groupFirstSection makes one statement of those before the first section directive, as they are in C.
func groupFirstSection(block *front.Block) {
	n := slices.IndexFunc(block.Stmts, func(s front.Stmt) bool {
		d, ok := s.(*front.Directive)
		return ok && d.Name == "section"
	})
	if n < 0 {
		n = len(block.Stmts)
	}
	if n > 1 {
		block.Stmts = append([]front.Stmt{oneStatement(block.Stmts[:n:n])}, block.Stmts[n:]...)
	}
}

func (p *parser) section(d *front.Directive) {
	if frames := p.body.frames; len(frames) > 0 && frames[len(frames)-1].directive != nil && frames[len(frames)-1].directive.Has("sections") {
		block := p.nested(&frame{directive: d})
		d.Body, d.Last = block, max(d.Last, block.Last)
	}
}

// atomic reads the statements up to "end atomic", or as many as the directive needs if there is none.
func (p *parser) atomic(d *front.Directive) {
	const longest = 12 // statements to look through for the end
	ended := false
	for i := p.next; i < min(p.next+longest, p.body.end); i++ {
		if s := p.source.Statements[i]; s.Kind == scan.Directive {
			ended = p.tokens[s.First+1].Text == "end" && p.tokens[s.First+2].Text == "atomic"
			break
		}
	}
	stmts := p.following()
	if len(stmts) == 1 && !ended {
		if scoped, ok := stmts[0].(*front.Scoped); ok && scoped.Keyword == "block" {
			setBody(d, stmts)
			return
		}
	}
	for more := ended || d.Clause("capture") != nil; more; more = ended {
		next := p.following()
		if len(next) == 0 {
			break
		}
		stmts = append(stmts, next...)
	}
	setBody(d, stmts)
	if !p.acceptEnd(d) && d.Clause("capture") != nil && d.Clause("compare") == nil {
		p.unpaired(d, "'atomic capture' needs 'end atomic' after its two statements")
	}
}

// endName returns the name that the current directive ends, or "" if it is no end directive.
func (p *parser) endName() string {
	if !strings.HasPrefix(p.word(), "end") {
		return ""
	}
	return directive.EndedName(host{p}, p.options.Directives)
}

// ends reports whether an end directive with the name belongs to d.
func ends(name string, d *front.Directive) bool { return name == strings.TrimPrefix(d.Name, "begin ") }

// endsOpenDirective reports whether the current directive ends the block of a
// directive. No directive ends a block of the language.
func (p *parser) endsOpenDirective() bool {
	name, section := p.endName(), p.word() == "section"
	if name == "" && !section {
		return false
	}
	for _, f := range slices.Backward(p.body.frames) {
		if f.directive == nil {
			return false
		} else if section || ends(name, f.directive) {
			return !section || f.directive.Name == "section"
		}
	}
	return false
}

// acceptEnd consumes the next statement if it is the end directive of d.
func (p *parser) acceptEnd(d *front.Directive) bool {
	if p.next >= p.body.end || p.begin().key != keyDirective {
		return false
	}
	name := p.endName()
	// OpenACC's compilers let "end parallel" end a "parallel loop".
	short := d.Model == front.OpenACC && len(d.Leaves) == 2 && name == d.Leaves[0] && !p.endsOpenDirective()
	if !ends(name, d) && !short || p.body.endLabel != "" {
		return false
	}
	end := p.directiveHeader()
	p.next++
	d.Match, end.Match, d.Last = end, d, end.Last
	d.Faults, d.Features = append(d.Faults, end.Faults...), append(d.Features, end.Features...)
	for _, c := range end.Clauses {
		if !c.Misplaced {
			d.Clauses = append(d.Clauses, c)
		}
	}
	return true
}

func (p *parser) unpaired(d *front.Directive, format string, args ...any) {
	p.body.pairing = append(p.body.pairing, pairingFault{directive: d, fault: front.Fault{Pos: d.NamePos, Kind: front.Unpaired, Message: fmt.Sprintf(format, args...)}})
}

// reportPairing gives the directives their faults of pairing, unless text that was not read may hold the partner.
func (p *parser) reportPairing(b *body) {
	if len(b.pairing) == 0 {
		return
	}
	clear := !b.unclear && !b.recovered && !p.directivesGuessedAway(b)
	for _, pairing := range b.pairing {
		if d := pairing.directive; clear {
			d.Faults = append(d.Faults, pairing.fault)
		} else {
			d.Faults = append(d.Faults, front.Fault{Pos: d.NamePos, Kind: front.Excused})
		}
	}
}
