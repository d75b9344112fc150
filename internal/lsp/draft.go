package lsp

import (
	"bytes"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
)

// draft is a directive as far as it has been typed, up to the word at the cursor.
// Completion reads the text because the parser drops what is half-written.
type draft struct {
	spec  *grammar.Spec
	words []string // outside parentheses
	// named is how many of them stand before the first parenthesis or comma.
	named int
	// depth is the number of open parentheses; argument is the text after the outermost.
	depth    int
	argument string
}

// draftAt reads the directive that an offset is in, if there is one.
func draftAt(d *document, offset int) (draft, bool) {
	if d.isFortran() {
		text, _ := d.fortranDirectiveUpTo(offset)
		return draftOf(text)
	}
	start, _ := d.line(d.firstJoinedLine(d.lineOf(offset)))
	line := d.text[start:offset]
	rest, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), []byte("#"))
	rest, isPragma := bytes.CutPrefix(bytes.TrimLeft(rest, " \t"), []byte("pragma"))
	if !ok || !isPragma {
		const operator = `_Pragma("`
		i := bytes.LastIndex(line, []byte(operator))
		if i < 0 || bytes.Contains(line[i:], []byte(`")`)) {
			return draft{}, false
		}
		rest = line[i+len(operator):]
	}
	if bytes.Contains(rest, []byte("//")) || bytes.LastIndex(rest, []byte("/*")) > bytes.LastIndex(rest, []byte("*/")) {
		return draft{}, false
	}
	return draftOf(string(rest))
}

// draftOf reads a directive from its "omp" or "acc" on.
func draftOf(text string) (draft, bool) {
	t := readDraft(text)
	if t.named == 0 || t.words[0] != "omp" && t.words[0] != "acc" {
		return draft{}, false
	}
	if t.spec = grammar.Of(front.OpenMP); t.words[0] == "acc" {
		t.spec = grammar.Of(front.OpenACC)
	}
	t.words, t.named = t.words[1:], t.named-1
	return t, true
}

func readDraft(text string) (t draft) {
	naming := true
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case strings.HasPrefix(text[i:], "/*"):
			i += max(strings.Index(text[i:], "*/"), 0) + 1
		case c == '(':
			if t.depth++; t.depth == 1 {
				t.argument, naming = text[i+1:], false
			}
		case c == ')':
			t.depth = max(t.depth-1, 0)
		case c == ',':
			naming = false
		case isWordByte(c) && t.depth == 0:
			start := i
			for i+1 < len(text) && isWordByte(text[i+1]) {
				i++
			}
			if t.words = append(t.words, text[start:i+1]); naming {
				t.named++
			}
		}
	}
	return t
}

// name returns the leaves that the draft's first words spell, and the words after them.
func (t draft) name() (leaves, clauses []string) {
	used := 0
	for next := []string(nil); ; {
		var found *grammar.DirectiveSpec
		rest := strings.Join(t.words[used:t.named], " ") + " "
		for i := range t.spec.Directives {
			leaf := &t.spec.Directives[i]
			follows := leaves == nil || slices.Contains(next, leaf.Name) && !slices.Contains(leaves, leaf.Name)
			if follows && strings.HasPrefix(rest, leaf.Name+" ") && (found == nil || len(leaf.Name) > len(found.Name)) {
				found = leaf
			}
		}
		if found == nil {
			return leaves, t.words[used:]
		}
		leaves, next, used = append(leaves, found.Name), found.Next, used+strings.Count(found.Name, " ")+1
	}
}
