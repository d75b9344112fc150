package pp

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// dialect is a set of the groups of keywords.
type dialect uint8

const (
	c99Words dialect = 1 << iota
	c23Words
	cxxWords
	cxx20Words
	gpuWords
)

func dialectOf(options *front.Options) (d dialect) {
	since := func(year int) bool { return options.Standard == 0 || options.Standard >= year }
	switch cxx := options.Language == front.CXX; {
	case cxx && since(2020):
		d = cxxWords | cxx20Words
	case cxx:
		d = cxxWords
	case since(2023):
		d = c99Words | c23Words
	case since(1999):
		d = c99Words
	}
	if options.GPU != front.NoModel {
		d |= gpuWords
	}
	return d
}

// keyword returns the kind of a word.
func keyword(word string, d dialect) token.Kind {
	var kind token.Kind
	var needs dialect
	switch c := word[0]; {
	case c == '_':
		kind, needs = reservedKeyword(word)
	case 'a' <= c && c <= 'x' && len(word) > 1:
		kind, needs = plainKeyword(word)
	default:
		return token.Ident
	}
	if needs != 0 && needs&d == 0 {
		return token.Ident
	}
	return kind
}

// usualSpelling returns the punctuator that one of C++'s operator words stands for.
func usualSpelling(word string) string {
	switch word {
	case "and":
		return "&&"
	case "or":
		return "||"
	case "not":
		return "!"
	case "not_eq":
		return "!="
	case "bitand":
		return "&"
	case "bitor":
		return "|"
	case "xor":
		return "^"
	case "compl":
		return "~"
	case "and_eq":
		return "&="
	case "or_eq":
		return "|="
	case "xor_eq":
		return "^="
	}
	return ""
}
