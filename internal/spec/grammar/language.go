package grammar

import (
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/front"
)

// Languages says which base languages have a directive or a word.
type Languages uint8

const (
	AllLanguages Languages = iota
	OnlyC                  // and C++
	OnlyFortran
)

// Has reports whether the language is among them.
func (l Languages) Has(language front.Language) bool {
	return l == AllLanguages || (l == OnlyFortran) == (language == front.Fortran)
}

// Spell returns a name of the tables as the language writes it: Fortran has do for for.
func Spell(name string, language front.Language) string {
	if language != front.Fortran || !strings.Contains(name, "for") {
		return name
	}
	return replaceWord(name, "for", "do")
}

// TableName is the reverse of Spell.
func TableName(written string, language front.Language) string {
	if language != front.Fortran || !strings.Contains(written, "do") {
		return written
	}
	return replaceWord(written, "do", "for")
}

func replaceWord(name, old, replacement string) string {
	words := strings.Fields(name)
	if i := slices.Index(words, old); i >= 0 {
		words[i] = replacement
	}
	return strings.Join(words, " ")
}

// WordsIn returns those of the words that a language has.
func WordsIn(words []Word, language front.Language) []Word {
	lacks := func(w Word) bool { return !w.In.Has(language) }
	if !slices.ContainsFunc(words, lacks) {
		return words
	}
	return slices.DeleteFunc(slices.Clone(words), lacks)
}

// vocabularies holds the words that a Fortran directive may have outside parentheses.
var vocabularies = map[front.Model]func() map[string]bool{
	front.OpenMP:  sync.OnceValue(func() map[string]bool { return openMP.vocabulary() }),
	front.OpenACC: sync.OnceValue(func() map[string]bool { return openACC.vocabulary() }),
}

func (s *Spec) vocabulary() map[string]bool {
	words := make(map[string]bool, len(s.Directives)+len(s.Clauses))
	words["end"] = true
	for _, d := range s.Directives {
		for word := range strings.FieldsSeq(Spell(d.Name, front.Fortran)) {
			words[word] = true
		}
	}
	for _, c := range s.Clauses {
		words[Spell(c.Name, front.Fortran)] = true
		for _, alias := range c.Aliases {
			words[alias.Name] = true
		}
	}
	return words
}

// HasWords reports whether a text is one of the words of Fortran's directives, or a run of them.
func (s *Spec) HasWords(text string) bool {
	return vocabularies[s.Model]()[text] || s.FirstWord(text) < len(text)
}

// FirstWord returns the length of the first word in a run of a Fortran
// directive's words, such as "endparalleldo". Any other text is one word.
func (s *Spec) FirstWord(text string) int {
	const longest = 100
	words := vocabularies[s.Model]()
	if words[text] || len(text) > longest {
		return len(text)
	}
	// first[i] is where the first word of text[i:] ends, or 0 if that is no run of words.
	first := make([]int, len(text)+1)
	first[len(text)] = len(text)
	for i := len(text) - 1; i >= 0; i-- {
		for end := len(text); end > i && first[i] == 0; end-- {
			if first[end] != 0 && words[text[i:end]] {
				first[i] = end
			}
		}
	}
	if first[0] == 0 {
		return len(text)
	}
	return first[0]
}
