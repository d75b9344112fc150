package pp

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
)

// Build is a way to set macros, under which a construct that was passed over is compiled.
type Build struct {
	Settings  []string // "NAME" or "NAME=VALUE"
	Construct front.Position
	Displaces bool // a branch that was chosen

	isOption bool // whatever its macros are called
}

func (s *source) includesIn(branch *directive) bool {
	first := s.lexemes[branch.hash].length
	return slices.ContainsFunc(s.directives[first:branch.next], func(d directive) bool { return d.kind == includeDirective })
}

// dropPrivateBuilds leaves out those with a macro that only this file knows, as it does one for an experiment or an older way.
// An option of the project's build is named like one, or is tested in a header too, or brings headers with it.
func (p *preprocessor) dropPrivateBuilds() {
	var inHeaders map[string]bool
	isPrivate := func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		saysOption := func(word string) bool {
			return slices.Contains(switchVerbs, word) || word == "ENABLED" || slices.Contains(modelWords[p.options.Directives], word)
		}
		if slices.ContainsFunc(strings.Split(name, "_"), saysOption) {
			return false
		} else if inHeaders == nil {
			inHeaders = p.testedInHeaders()
		}
		return !inHeaders[name]
	}
	p.OtherBuilds = slices.DeleteFunc(p.OtherBuilds, func(b Build) bool { return !b.isOption && slices.ContainsFunc(b.Settings, isPrivate) })
}

func (p *preprocessor) testedInHeaders() map[string]bool {
	tested := map[string]bool{}
	for _, f := range p.files {
		for i := 0; f.origin == front.ProjectHeader && i < len(f.directives); i++ {
			if d := &f.directives[i]; d.kind >= ifDirective {
				for _, operand := range f.operands(d) {
					tested[f.spell(operand)] = true
				}
			}
		}
	}
	return tested
}

// noteProtection proposes a branch with an atomic or critical directive to a build that was guessed, whose regions may count on it.
func (p *preprocessor) noteProtection(d *directive, text string) {
	protects := slices.ContainsFunc([]string{"omp atomic", "acc atomic", "omp critical", "omp barrier"}, func(words string) bool { return strings.Contains(text, words) })
	if settings, ok := (solver{p, front.CUDA}).turn(d, true); protects && ok && len(settings) > 0 {
		p.OtherBuilds = append(p.OtherBuilds, Build{Settings: settings, isOption: true})
	}
}
