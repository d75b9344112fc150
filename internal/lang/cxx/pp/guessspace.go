package pp

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// Where a macro that the build may define decides an execution space, the space is in doubt.

// isOpen reports whether a word of a condition is a macro that only the build's flags could define.
func (p *preprocessor) isOpen(l lexeme) bool {
	name := p.source.spell(l)
	// A .cu file may be meant for hipcc.
	if l.kind != token.Ident || name == "defined" || compilers.OwnsMacro(name) && name != "__HIPCC__" {
		return false
	}
	s := p.lookup(name)
	return s.macro == nil && !s.removed && s.kind == token.Ident
}

// onlyGivesSpace reports whether a branch is a few specifiers with an execution space among them.
func (p *preprocessor) onlyGivesSpace(d *directive) bool {
	const longest = 6
	branch := p.source.lexemes[d.end:p.source.directives[d.next].hash]
	return len(branch) <= longest && !slices.ContainsFunc(branch, func(l lexeme) bool { return l.kind != token.Ident }) &&
		slices.ContainsFunc(branch, func(l lexeme) bool { return namesSpace(p.source.spell(l)) })
}

// noteSpaceMacros finds the macros that stand for an execution space in a branch that is not
// read: the one at index or, if that is taken, those after it. Their other definitions are in doubt.
func (p *preprocessor) noteSpaceMacros(index int, taken bool) {
	directives := p.source.directives
	end := int(directives[index].next)
	if taken {
		for index = end; directives[end].next != 0; {
			end = int(directives[end].next)
		}
	}
	for i := index; i < end; i++ {
		d := &directives[i]
		p.steps += int(d.end - d.hash)
		if operands := p.source.operands(d); d.kind == defineDirective && len(operands) > 1 && operands[0].kind == token.Ident &&
			slices.ContainsFunc(operands[1:], func(l lexeme) bool { return namesSpace(p.source.spell(l)) }) {
			s := p.lookup(p.source.spell(operands[0]))
			s.givesSpace = true
			if s.macro != nil && s.macro.file != builtInFile {
				s.macro.doubtful = s.macro.doubtful || p.dropsSpace(s, s.macro)
			}
		}
	}
}

// dropsSpace reports whether m is the definition for a build without a GPU, of a name that otherwise gives a space.
func (p *preprocessor) dropsSpace(s *symbol, m *macro) bool {
	redefined := s.kind == token.GPUAttr && namesSpace(s.name) && !p.options.FlagsKnown && !strings.Contains(m.definition, "__attribute__")
	return (s.givesSpace || redefined) && !namesSpace(m.definition)
}

// needsGPUCompiler reports whether m is a choice of __device__ that a plain C++ compiler may not make.
func (p *preprocessor) needsGPUCompiler(m *macro) bool {
	return p.config.MaybeHostOnly && strings.Contains(m.definition, "__device__") && !strings.Contains(m.definition, "__host__")
}

func namesSpace(text string) bool {
	return strings.Contains(text, "__device__") || strings.Contains(text, "__global__")
}
