package pp

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// A file's parallel code often stands under a macro for an optional part of the program:
//
//	#ifdef WITH_CHEMISTRY
//	void react(...) { #pragma omp parallel for ... }
//	#endif
//
// Without a compile command, a reading with that part is of more use than one without.

// noteFeatures records the macros that would switch on a branch with a parallel construct, which has no other branch.
func (p *preprocessor) noteFeatures(d *directive) {
	const shortest = 30 // tokens; less is a directive for another build, without its code
	next := &p.source.directives[d.next]
	mayGuess := !p.options.FlagsKnown && !p.config.NoGuesses && p.files[p.file].origin == front.MainFile
	isOptionalPart := (d.kind == ifdefDirective || d.kind == ifDirective) && next.kind == endifDirective
	if !mayGuess || !isOptionalPart || next.hash-d.end < shortest {
		return
	}
	if setting, is := p.settingFor(p.source.operands(d)); is {
		p.Features = append(p.Features, setting)
		return
	}
	var names []string
	for _, operand := range p.source.operands(d) {
		switch name := p.source.spell(operand); {
		case slices.Contains([]string{"defined", "(", ")", "&&"}, name), operand.kind == token.Ident && p.lookup(name).macro != nil:
		case p.isOpen(operand) && MayBeFeature(name, p.options.Directives, p.options.GPU):
			names = append(names, name)
		default:
			return
		}
	}
	p.Features = append(p.Features, names...)
}

// noteTypeChoice records the setting of an unset macro that picks a type, where no setting is the default:
//
//	#if PRECISION == 2
//	typedef double Real;
//	#endif
func (p *preprocessor) noteTypeChoice(d *directive) {
	const longest = 40 // tokens
	s := p.source
	if d.next == 0 || d.kind != ifDirective && d.kind != elifDirective || p.options.FlagsKnown || p.config.NoGuesses {
		return
	}
	next := &s.directives[d.next]
	if next.kind != endifDirective || next.hash-d.end > longest || p.files[p.file].origin > front.ProjectHeader {
		return
	}
	if setting, is := p.settingFor(s.operands(d)); is && s.spell(s.operands(d)[1]) == "==" && namesFloatingType(s, s.lexemes[d.end:next.hash]) {
		p.Features, p.ChoosesType = append(p.Features, setting), true
	}
}

func namesFloatingType(s *source, text []lexeme) bool {
	has := func(word string) bool {
		return slices.ContainsFunc(text, func(l lexeme) bool { return l.kind != token.DirectiveStart && s.spell(l) == word })
	}
	return (has("typedef") || has("using")) && (has("double") || has("float"))
}

// settingFor returns the "NAME=N" that satisfies a test of one unset macro, as in #if DIMENSIONS == 3.
func (p *preprocessor) settingFor(test []lexeme) (setting string, is bool) {
	const largest = 9 // more is a version, of a library that may be absent
	if len(test) != 3 || !p.isOpen(test[0]) || !MayBeFeature(p.source.spell(test[0]), p.options.Directives, p.options.GPU) {
		return "", false
	}
	more, compares := map[string]int{"==": 0, ">=": 0, ">": 1}[p.source.spell(test[1])]
	n, err := strconv.Atoi(p.source.spell(test[2]))
	return p.source.spell(test[0]) + "=" + strconv.Itoa(n+more), compares && err == nil && n+more <= largest
}

// MayBeFeature leaves out the macros of compilers and platforms, of other models than the reading's, and those that take something away.
func MayBeFeature(name string, directives, gpu front.Model) bool {
	own := slices.Concat(modelWords[directives], modelWords[gpu])
	if strings.HasPrefix(name, "_USE_") || strings.HasPrefix(name, "_WITH_") {
		name = name[1:]
	}
	for word := range strings.SplitSeq(strings.ToUpper(name), "_") {
		if word == "" || slices.Contains(negations, word) || slices.Contains(notFeatures, word) && !slices.Contains(own, word) {
			return false
		}
	}
	return true
}

var notFeatures = strings.Fields("OPENMP OMP OPENACC ACC CUDA HIP ROCM GPU SYCL OPENCL SVE NEON DISABLE OLD UNUSED DEPRECATED WIN32 VERSION MAJOR MINOR")

// defineFeatures defines the macros of the configuration. No error rests on them.
func (p *preprocessor) defineFeatures() {
	// In this order a macro gets the largest of its settings.
	for _, setting := range slices.Sorted(slices.Values(p.config.Features)) {
		name, value, _ := strings.Cut(setting, "=")
		s := p.lookup(name)
		s.macro = p.builtInMacro(" " + cmp.Or(value, "1"))
		s.macro.doubtful = true
		p.Guesses = append(p.Guesses, name)
	}
}
