package pp

import (
	"cmp"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// group is an open #if ... #endif.
type group struct {
	outerDoubt token.Flags
	// Its own entries of MacroTests are those from firstTest up to endTest.
	firstTest, endTest int
	first              front.Pos

	recorded bool       // it is the project's, and no include guard
	chosenBy *directive // the condition that held
	skipped  []string   // the text of the other branches
}

// condition gathers what an #if says about __CUDA_ARCH__ and its kin.
type condition struct {
	sideMacro string
	byValue   bool
}

// openGroup moves to the first branch whose condition holds.
func (p *preprocessor) openGroup(index int) {
	g := group{outerDoubt: p.doubt, firstTest: len(p.MacroTests), first: p.nextPos()}
	g.recorded = p.files[p.file].origin <= front.ProjectHeader && !p.source.isGuard(index)
	for {
		d := &p.source.directives[index]
		p.index = int(d.end)
		if d.kind == elseDirective {
			break
		}
		if d.kind == endifDirective {
			p.index = int(d.hash)
			break
		}
		result := p.guessedTest(index)
		if result.doubtful && !p.source.isGuard(index) {
			p.doubt = token.Doubtful
		}
		if result.n != 0 {
			g.chosenBy = d
			break
		}
		p.noteSkipped(&g, d, d)
		if index = int(d.next); index == 0 {
			p.index = len(p.source.lexemes)
			break
		}
	}
	g.endTest = len(p.MacroTests)
	p.groups = append(p.groups, g)
}

// leaveGroup moves from the end of the chosen branch to the #endif.
func (p *preprocessor) leaveGroup(index int) {
	g := &p.groups[len(p.groups)-1]
	for d := &p.source.directives[index]; d.next != 0; {
		p.steps++
		p.noteSkipped(g, d, cmp.Or(g.chosenBy, d))
		if d = &p.source.directives[d.next]; d.kind == endifDirective {
			p.index = int(d.hash)
			return
		}
	}
	p.index = len(p.source.lexemes)
}

func (p *preprocessor) closeGroup() {
	g := p.groups[len(p.groups)-1]
	p.groups, p.doubt = p.groups[:len(p.groups)-1], g.outerDoubt
	chosen := front.Span{First: g.first, Last: front.MakePos(len(p.Tokens)-1, 0)}
	for i := g.firstTest; i < g.endTest; i++ {
		p.MacroTests[i].Chosen = chosen
	}
	if g.recorded {
		p.steps += 16 // the record stays
		p.IfGroups = append(p.IfGroups, front.IfGroup{Chosen: chosen, Skipped: g.skipped})
	}
}

// test evaluates the condition of a branch.
func (p *preprocessor) test(d *directive) (result value) {
	operands := p.source.operands(d)
	if len(operands) == 0 {
		return value{}
	}
	p.steps += len(operands)
	var c condition
	p.condition = &c
	if d.kind == ifDirective || d.kind == elifDirective {
		tokens := p.expandLine(operands)
		result = p.evaluate(tokens)
		p.recycle(tokens)
	} else {
		result = p.isDefined(p.source.spell(operands[0]))
		if d.kind == ifndefDirective || d.kind == elifndefDirective {
			result.n ^= 1
		}
	}
	p.condition = nil
	if c.sideMacro != "" {
		p.steps += 16
		p.MacroTests = append(p.MacroTests, front.MacroTest{Position: p.position(p.hashOf(d)),
			Origin: p.files[p.file].origin, Macro: c.sideMacro, ByValue: c.byValue})
	}
	return result
}

func (p *preprocessor) isDefined(name string) value {
	s := p.lookup(name)
	if s.side {
		p.noteSideMacro(s, false)
	}
	s.tested = s.tested || s.macro == nil
	return truth(s.macro != nil, p.inDoubt(s))
}

// definedOperator reads the operand of defined and returns the result.
func (p *preprocessor) definedOperator(t token.Token) token.Token {
	name := p.read()
	if name.Kind == token.LParen {
		if name = p.read(); p.read().Kind != token.RParen {
			name.Kind = token.Invalid
		}
	}
	if name.Kind != token.Ident {
		t.Kind = token.Invalid
		return t
	}
	result := p.isDefined(name.Text)
	if result.doubtful {
		t.Flags |= token.Doubtful
	}
	return number(t, int(result.n))
}

func (p *preprocessor) noteSideMacro(s *symbol, byValue bool) {
	p.SideDependent = true
	if c := p.condition; c != nil && !c.byValue && (byValue || c.sideMacro == "" || compilers.TellsGPUsApart(s.name)) {
		c.sideMacro, c.byValue = s.name, byValue
	}
}
