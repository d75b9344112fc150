package pp

import (
	"cmp"
	"slices"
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

// noteFeatures records the macros that would switch on a branch with a parallel construct. If that puts out
// the branch that was chosen, or may be only a directive for another build, it takes a reading of its own.
func (p *preprocessor) noteFeatures(d, chosen *directive, construct front.Position) {
	const shortest = 30 // tokens; less is a directive without its code
	if !p.mayGuess() || p.files[p.file].origin != front.MainFile || d.next == 0 {
		return
	}
	next := &p.source.directives[d.next]
	isOptionalPart := (d.kind == ifdefDirective || d.kind == ifDirective) && next.kind == endifDirective && next.hash-d.end >= shortest
	if settings, ok := (solver{p, p.options.GPU}).turn(d, true); ok && isOptionalPart {
		p.Features = append(p.Features, settings...)
	}
	// The host code of a GPU's build has its regions too.
	lenient := solver{p, cmp.Or(p.options.GPU, front.CUDA)}
	settings, ok := lenient.turn(d, true)
	if chosen != nil && ok {
		var more []string
		more, ok = lenient.turn(chosen, false)
		settings = append(settings, more...)
	}
	if ok && len(settings) > 0 {
		p.OtherBuilds = append(p.OtherBuilds, Build{settings, construct, chosen != nil, p.source.includesIn(d)})
	}
}

// noteRuntimeCalls records a macro that is named after a GPU's model, and would switch on host code which allocates or copies its memory:
//
//	#ifdef USE_CUDA
//	cudaMemcpy(...);
//	#endif
func (p *preprocessor) noteRuntimeCalls(d *directive, text string) {
	if p.options.GPU != front.NoModel || !p.mayGuess() || d.kind != ifdefDirective && d.kind != ifDirective {
		return
	}
	for _, model := range [...]front.Model{front.CUDA, front.HIP} {
		prefix := strings.ToLower(model.String())
		if !strings.Contains(text, prefix+"Memcpy") && !strings.Contains(text, prefix+"Malloc") {
			continue
		}
		_, hasOtherName := (solver{p, front.NoModel}).turn(d, true)
		if settings, ok := (solver{p, model}).turn(d, true); ok && !hasOtherName {
			p.Features, p.GainsMore = append(p.Features, settings...), true
			return
		}
	}
}

// noteLibrary records the macro that is named after Kokkos, and would switch on its #include:
//
//	#ifdef HAVE_KOKKOS
//	#include <Kokkos_Core.hpp>
func (p *preprocessor) noteLibrary(d *directive, text string) {
	if !p.mayGuess() || d.kind != ifdefDirective && d.kind != ifDirective {
		return
	}
	namesLibrary := func(l lexeme) bool { return namesKokkos(p.source.spell(l)) }
	if !slices.ContainsFunc(p.source.operands(d), namesLibrary) || !strings.Contains(text, "Kokkos_Core.hpp") {
		return
	}
	if settings, ok := (solver{p, p.options.GPU}).turn(d, true); ok {
		p.Features, p.GainsMore = append(p.Features, settings...), true
	}
}

func namesKokkos(macro string) bool { return strings.Contains(macro, "KOKKOS") }

// noteTypeChoice records the setting of an unset macro that picks a type, where no setting is the default:
//
//	#if PRECISION == 2
//	typedef double Real;
//	#endif
func (p *preprocessor) noteTypeChoice(d *directive) {
	const longest = 40 // tokens
	s := p.source
	if d.next == 0 || d.kind != ifDirective && d.kind != elifDirective || !p.mayGuess() {
		return
	}
	next := &s.directives[d.next]
	if next.kind != endifDirective || next.hash-d.end > longest || p.files[p.file].origin > front.ProjectHeader {
		return
	}
	if test := s.operands(d); len(test) != 3 || s.spell(test[1]) != "==" || !namesFloatingType(s, s.lexemes[d.end:next.hash]) {
		return
	}
	if settings, ok := (solver{p, p.options.GPU}).turn(d, true); ok {
		p.Features, p.GainsMore = append(p.Features, settings...), true
	}
}

func namesFloatingType(s *source, text []lexeme) bool {
	has := func(word string) bool {
		return slices.ContainsFunc(text, func(l lexeme) bool { return l.kind != token.DirectiveStart && s.spell(l) == word })
	}
	return (has("typedef") || has("using")) && (has("double") || has("float"))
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
	// An option is on only if its family is: SOLVER_GPU_ACC comes with SOLVER_GPU.
	for _, setting := range p.config.Build {
		for family, _, _ := strings.Cut(setting, "="); strings.LastIndexByte(family, '_') > 0; {
			if family = family[:strings.LastIndexByte(family, '_')]; strings.Contains(family, "_") && p.lookup(family).macro == nil && !p.lookup(family).removed {
				p.defineFeature(family)
			}
		}
	}
	// In this order a macro gets the largest of its settings, unless a build is asked for.
	for _, setting := range append(slices.Sorted(slices.Values(p.config.Features)), p.config.Build...) {
		p.defineFeature(setting)
	}
}

func (p *preprocessor) defineFeature(setting string) {
	name, value, _ := strings.Cut(setting, "=")
	s := p.lookup(name)
	s.macro = p.builtInMacro(" " + cmp.Or(value, "1"))
	// One that is named after Kokkos or a GPU is as good a guess as USE_OPENMP.
	isNamedAfterModel := namesKokkos(name) || switchesOn(name, &front.Options{GPU: front.CUDA}) || switchesOn(name, &front.Options{GPU: front.HIP})
	s.macro.doubtful, s.guessed = !isNamedAfterModel || p.config.Build != nil, true
	p.Guesses = append(p.Guesses, name)
}
