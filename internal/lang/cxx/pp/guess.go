package pp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// Without a compile command, the macros that the build defines are not known. The
// guesses here keep the reading from a configuration in which the file is never compiled.

func (p *preprocessor) mayGuess() bool { return !p.options.FlagsKnown && !p.config.NoGuesses }

// guessedTest is test with the guesses.
func (p *preprocessor) guessedTest(index int) value {
	d := &p.source.directives[index]
	noModel := p.options.Directives == front.NoModel && p.options.GPU == front.NoModel
	if !p.mayGuess() || noModel || p.options.Switches.Has(front.OnlySIMD) {
		return p.test(d)
	}
	p.assumeSwitches(index)
	operands := p.source.operands(d)
	isFirstTest := len(operands) > 0 && !p.lookup(p.source.spell(operands[0])).tested
	result := p.test(d)
	if d.next == 0 {
		return result
	}
	if p.options.Directives == front.OpenMP {
		// The #include of omp.h stands under the same macro as what these look for.
		switch {
		case p.holdsStubs(index):
			p.includeModel("omp.h")
			p.noteGuess(d, result.n != 0)
			return truth(false, false)
		case result.n == 0 && p.source.directives[d.next].kind == elseDirective && p.holdsStubs(int(d.next)):
			p.includeModel("omp.h")
			p.noteGuess(d, true)
			return truth(true, false)
		case result.n == 0 && p.numbersThreads(d) && (isFirstTest || int(d.next) == index+1):
			// Otherwise it has a directive of its own, and goes with the branches that were left out.
			p.includeModel("omp.h")
			p.noteGuess(d, true)
			// Later tests of the macro must agree with this one.
			if d.kind == ifdefDirective && len(operands) > 0 && p.isOpen(operands[0]) {
				s := p.lookup(p.source.spell(operands[0]))
				s.macro = p.builtInMacro(" 1")
				s.macro.doubtful = true
			}
			return truth(true, true)
		}
	}
	if p.options.GPU != front.NoModel && slices.ContainsFunc(p.source.operands(d), p.isOpen) {
		p.noteSpaceMacros(index, result.n != 0)
		if result.n == 0 && p.onlyGivesSpace(d) {
			return truth(true, true)
		}
	}
	return result
}

// assumeSwitches defines the macros such as USE_OPENMP that a conditional tests.
// A build that uses the model defines them, and their other branches do without it.
func (p *preprocessor) assumeSwitches(index int) {
	operands := p.source.operands(&p.source.directives[index])
	for _, operand := range operands {
		name := p.source.spell(operand)
		if operand.kind != token.Ident || !switchesOn(name, p.options) || p.source.definesNext(index, name) {
			continue
		}
		// In BACKEND == CUDA, the name is one of several values.
		if slices.ContainsFunc(operands, func(l lexeme) bool { return p.source.spell(l) == "==" || p.source.spell(l) == "!=" }) {
			return
		}
		if s := p.lookup(name); s.macro == nil && !s.removed {
			s.macro = p.builtInMacro(" 1")
			p.Guesses = append(p.Guesses, name)
		}
	}
}

// noteWantedModel records the directive model whose own macro would switch on a region, in a reading that has none:
//
//	#ifdef WITH_OPENMP
//	#pragma omp parallel for
//	#endif
func (p *preprocessor) noteWantedModel(d *directive) {
	hasModel := p.options.Directives != front.NoModel || p.options.GPU != front.NoModel
	if hasModel || !p.mayGuess() || p.files[p.file].origin > front.ProjectHeader {
		return
	}
	for _, model := range [...]front.Model{front.OpenMP, front.OpenACC} {
		isSwitch := func(l lexeme) bool {
			name := p.source.spell(l)
			return l.kind == token.Ident && switchesOn(name, &front.Options{Directives: model}) && !p.lookup(name).removed
		}
		if slices.ContainsFunc(p.source.operands(d), isSwitch) && !slices.Contains(p.WantedModels, model) {
			p.WantedModels = append(p.WantedModels, model)
		}
	}
}

// noteGuess records the macros of a condition whose outcome a guess has overturned.
func (p *preprocessor) noteGuess(d *directive, overturned bool) {
	for _, operand := range p.source.operands(d) {
		if name := p.source.spell(operand); overturned && operand.kind == token.Ident && name != "defined" {
			p.Guesses = append(p.Guesses, name)
		}
	}
}

// switchesOn matches OPENMP, USE_OMP, MYLIB_HAVE_OPENMP, OPENMP_ENABLED and the like,
// for the model of the reading. Beside CUDA or HIP, those of a directive model may choose another back end.
func switchesOn(name string, o *front.Options) bool {
	for _, model := range modelWords[cmp.Or(o.GPU, o.Directives)] {
		before, after, found := strings.Cut(name, model)
		if before, after = strings.Trim(before, "_"), strings.TrimRight(after, "_"); !found || strings.HasPrefix(name, "__") {
			continue
		}
		words := strings.Split(before, "_")
		if slices.ContainsFunc(words, func(word string) bool { return slices.Contains(negations, word) }) {
			return false
		}
		alone := before == "" && after == "" && model != "ACC"
		afterVerb := after == "" && slices.Contains(switchVerbs, words[len(words)-1])
		enabled := after == "_ENABLED" && (before == "" || strings.HasSuffix(name, "_"+model+after))
		if alone || afterVerb || enabled {
			return true
		}
	}
	return false
}

var (
	modelWords  = map[front.Model][]string{front.OpenMP: {"OPENMP", "OMP"}, front.OpenACC: {"OPENACC", "ACC"}, front.CUDA: {"CUDA", "GPU"}, front.HIP: {"HIP", "GPU"}}
	switchVerbs = []string{"USE", "USING", "HAVE", "HAS", "WITH", "ENABLE", "SUPPORT", "BUILD", "RUN", "COMPILING", "BACKEND"}
	negations   = []string{"NO", "NOT", "DONT", "NEVER"}
)

// definesNext reports whether the directive after the one at index defines name,
// as that of an include guard or of a default does.
func (s *source) definesNext(index int, name string) bool {
	if index+1 == len(s.directives) || s.directives[index+1].kind != defineDirective {
		return false
	}
	operands := s.operands(&s.directives[index+1])
	return len(operands) > 0 && s.spell(operands[0]) == name
}

// numbersThreads reports whether a short branch asks for the thread's number, as in
// "#ifdef THREADED tid = omp_get_thread_num(); #endif". A build that obeys the
// directives defines that macro, and without the branch all threads would seem to share one number.
func (p *preprocessor) numbersThreads(d *directive) bool {
	const longest = 48
	if d.kind != ifdefDirective && d.kind != ifDirective {
		return false
	}
	branch := p.source.lexemes[d.end:p.source.directives[d.next].hash]
	return len(branch) <= longest && slices.ContainsFunc(branch, p.source.spells("omp_get_thread_num")) &&
		(d.kind == ifdefDirective || slices.ContainsFunc(p.source.operands(d), p.source.spells("defined")))
}

// holdsStubs reports whether a short branch defines omp_get_thread_num, and so is for builds without OpenMP.
func (p *preprocessor) holdsStubs(index int) bool {
	const longest = 1000
	directives := p.source.directives
	d := &directives[index]
	if d.next == 0 || directives[d.next].hash-d.end > longest {
		return false
	}
	// A conditional inside it is asked in its turn.
	end := index + 1
	for end < int(d.next) && directives[end].next == 0 {
		end++
	}
	branch := p.source.lexemes[d.end:directives[end].hash]
	p.steps += len(branch) / 8
	at := slices.IndexFunc(branch, p.source.spells("omp_get_thread_num"))
	if at < 1 {
		return false
	}
	hasBody := slices.ContainsFunc(branch[at:min(at+5, len(branch))], func(l lexeme) bool { return l.kind == token.LBrace })
	return p.source.spells("define")(branch[at-1]) || p.source.spells("int")(branch[at-1]) && hasBody
}

func (s *source) spells(word string) func(lexeme) bool {
	return func(l lexeme) bool { return l.kind == token.Ident && s.spell(l) == word }
}
