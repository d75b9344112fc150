package parse

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/models"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// Without a compile command, the macros that a build defines are not known. The
// functions here keep a fault from resting on their absence.

// mayBeMacro reports whether the name at pos may be a macro that the build or a missing file defines.
func (p *parser) mayBeMacro(pos front.Pos) bool {
	if p.shared || p.source.LacksMacros {
		return p.source.LacksMacros
	}
	suffix := filepath.Ext(p.unit.Path)
	preprocessed := p.source.Preprocessed || suffix != strings.ToLower(suffix)
	name := p.source.Spelling(pos.Token())
	return !p.options.FlagsKnown && preprocessed && len(name) > 2 && name == strings.ToUpper(name) && p.inLowerCase(pos)
}

// inLowerCase reports whether the directive around pos has words in lower case, so that one in capitals stands out.
func (p *parser) inLowerCase(pos front.Pos) bool {
	for i := pos.Token(); i > 0 && p.tokens[i].Kind != scan.Sentinel; i-- {
		if word := p.source.Spelling(i); word != strings.ToUpper(word) {
			return true
		}
	}
	return false
}

// leavesOut reports whether lines that a guess left out of this file or its modules have the word.
func (p *parser) leavesOut(word string) bool {
	for _, file := range p.files {
		if p.guessedAway(file.source, word) {
			return true
		}
	}
	return p.guessedAway(p.source, word)
}

// mayBeDeclaredElsewhere reports whether such lines may declare the name, or bring in what does.
func (p *parser) mayBeDeclaredElsewhere(name string) bool {
	return p.leavesOut(name) || p.guessedAway(p.source, anyName)
}

// mayBeDeclaredBeside is mayBeDeclaredElsewhere for the one file that holds pos.
func (p *parser) mayBeDeclaredBeside(name string, pos front.Pos) bool {
	if p.directive == nil {
		return true
	} else if p.owns(pos) {
		return p.guessedAway(p.source, name)
	}
	file := p.files[pos.Instance()]
	return file == nil || p.guessedAway(file.source, name)
}

func (p *parser) guessedAway(source *scan.Output, word string) bool {
	if p.options.FlagsKnown && !source.LacksMacros {
		return false
	}
	if p.leftOut == nil {
		p.leftOut = map[*scan.Output]map[string]bool{}
	}
	words, known := p.leftOut[source]
	if !known {
		words = map[string]bool{}
		for _, region := range source.SwitchedOff {
			if region.Guessed {
				noteWords(words, strings.ToLower(region.File.Text[region.Start:region.End]))
			}
		}
		p.leftOut[source] = words
	}
	return words[word]
}

// anyName is among the words of lines that may bring in names which they do not spell.
const anyName = "*"

// importsAll reports whether a line includes a file, or uses a module that is not modelled without an only list.
func importsAll(line string) bool {
	words := strings.FieldsFunc(line, isNoLetter)
	return len(words) > 1 && (words[0] == "include" || words[0] == "use" && !slices.Contains(words, "only") && models.Find(words[len(words)-1]) == nil)
}

// noteWords adds the words of some lines, and those of their declarative directives with a $ in front too.
func noteWords(words map[string]bool, text string) {
	declares := false
	for line := range strings.Lines(text) {
		directive := strings.Contains(line, "$omp") || strings.Contains(line, "$acc")
		if !directive && !strings.Contains(line, "!$") && !strings.Contains(line, "!@") {
			line, _, _ = strings.Cut(line, "!")
		}
		words[anyName] = words[anyName] || importsAll(line)
		declares = directive && (declares || strings.Contains(line, "declare") || strings.Contains(line, "threadprivate"))
		for word := range strings.FieldsFuncSeq(line, isNoLetter) {
			if words[word] = true; declares {
				words["$"+word] = true
			}
		}
	}
}

func isNoLetter(r rune) bool { return r != '_' && (r < '0' || r > '9') && (r < 'a' || r > 'z') }

// guessedWithin reports whether a guess left out lines with the text between two tokens.
func (p *parser) guessedWithin(first, last int, text string) bool {
	regions := p.source.SwitchedOff
	start, _ := slices.BinarySearchFunc(regions, first, func(r scan.Region, first int) int { return r.Next - first })
	for _, r := range regions[start:] {
		if r.Next > last {
			break
		} else if r.Guessed && strings.Contains(strings.ToLower(r.File.Text[r.Start:r.End]), text) {
			return !p.options.FlagsKnown || p.source.LacksMacros
		}
	}
	return false
}

func (p *parser) directivesGuessedAway(b *body) bool {
	statements := p.source.Statements
	return p.guessedWithin(int(statements[max(b.first-1, 0)].First), int(statements[b.end-1].End)+1, sentinelOf(p.options.Directives)[1:])
}

// excuse withdraws the faults of a directive that a macro could mend. The directive stays malformed.
func (p *parser) excuse(d *front.Directive) {
	if len(d.Faults) == 0 || p.shared {
		return
	}
	first, last := d.First.Token(), d.Last.Token()
	templated := slices.ContainsFunc(p.tokens[first:last+1], func(t scan.Token) bool { return t.Flags&scan.Doubtful != 0 })
	// A directive's lines become tokens only after its last line, so a region among them has its first token next.
	cut := p.guessedWithin(first, first, "&")
	for i, fault := range d.Faults {
		unknownWord := (fault.Kind == front.UnknownClause || fault.Kind == front.UnknownDirective) && p.mayBeMacro(fault.Pos)
		if templated || cut || unknownWord {
			d.Faults[i] = front.Fault{Pos: fault.Pos, Kind: front.Excused}
			p.unit.CheckedInPart(d.First, "a directive that depends on a macro")
		}
	}
}
