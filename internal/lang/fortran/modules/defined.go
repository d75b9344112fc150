package modules

import (
	"bytes"
	"strings"
)

// Defined returns the modules that a text may define, without preprocessing it.
// A submodule's name is "ancestor:name".
func Defined(text []byte) (names []string) {
	separator := byte('\n')
	if bytes.IndexByte(text, separator) < 0 {
		separator = '\r'
	}
	for len(text) > 0 {
		at := 0
		for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
			at++
		}
		line := text[at:]
		if end := bytes.IndexByte(line, separator); end >= 0 {
			line, text = line[:end], line[end+1:]
		} else {
			text = nil
		}
		if !hasPrefix(line, "module") && !hasPrefix(line, "submodule") {
			continue
		}
		if end := bytes.IndexAny(line, "!;"); end >= 0 {
			line = line[:end]
		}
		words := strings.FieldsFunc(strings.ToLower(string(line)), func(r rune) bool { return strings.ContainsRune(" \t\r():", r) })
		if words[0] == "module" && len(words) == 2 && words[1] != "procedure" {
			names = append(names, words[1])
		} else if words[0] == "submodule" && len(words) > 2 {
			names = append(names, words[1]+":"+words[len(words)-1])
		}
	}
	return names
}

func hasPrefix(line []byte, word string) bool {
	return len(line) > len(word) && line[0]|0x20 == word[0] && line[2]|0x20 == word[2] && bytes.EqualFold(line[:len(word)], []byte(word))
}
