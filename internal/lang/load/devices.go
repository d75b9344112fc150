package load

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// readOtherDevices reads the device side for each further GPU of the flags whose
// conditionals choose other text than those of the GPUs before it.
func (l *loader) readOtherDevices(first *pp.Output, options front.Options) error {
	seen := []*pp.Output{first}
	for _, other := range l.request.Flags.Devices(options)[1:] {
		if !slices.ContainsFunc(first.MacroTests, tellsGPUsApart) {
			break
		}
		source, err := l.run(other)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(seen, func(s *pp.Output) bool { return slices.EqualFunc(s.Tokens, source.Tokens, samePlace) }) {
			source.Release()
			continue
		}
		seen = append(seen, source)
		if err := l.add(l.parsed(source, other)); err != nil {
			return err
		}
	}
	return nil
}

func tellsGPUsApart(test front.MacroTest) bool {
	return test.ByValue || compilers.TellsGPUsApart(test.Macro)
}

func samePlace(a, b token.Token) bool { return a.File == b.File && a.Offset == b.Offset }

// Choose says which compilers the user asked for. With none, that of the flags stays.
func (r *Request) Choose(choices []compilers.Choice) {
	if len(choices) == 1 {
		if compilers.Of(choices[0].Name).Reads != compilers.Fortran || r.IsFortran() {
			choices[0].Apply(&r.Flags.Options)
		}
	} else {
		r.Compilers = choices
	}
}

// Readers returns those of the request's compilers that take its kind of source.
func Readers(request Request, cache *pp.Cache) []compilers.Choice {
	text, err := pp.Files{Cache: cache, Note: request.Note}.Text(request.Path)
	if err != nil {
		return nil
	}
	o := front.Options{Language: front.Fortran}
	if !request.IsFortran() {
		o = options(&request.Flags, language(request.Path, []byte(text), scan([]byte(text)), &request.Flags))
	}
	return slices.DeleteFunc(slices.Clone(request.Compilers), func(c compilers.Choice) bool { return !compilers.Of(c.Name).CanRead(&o) })
}

// someAMDGPU stands for the other way, where a guess has left all of AMD's GPUs undefined.
const someAMDGPU = "gfx90a"

// noteGuesses records what a reading took for granted.
func (l *loader) noteGuesses(source *pp.Output, options *front.Options) {
	l.unit.Guesses = append(l.unit.Guesses, source.Guesses...)
	testsGPU := func(test front.MacroTest) bool { return compilers.TellsGPUsApart(test.Macro) }
	if options.GPU == front.HIP && options.Processor == "" && slices.ContainsFunc(source.MacroTests, testsGPU) {
		l.unit.Guesses = append(l.unit.Guesses, "the GPU")
	}
	slices.Sort(l.unit.Guesses)
	l.unit.Guesses = slices.Compact(l.unit.Guesses)
}
