package fuzz

import (
	"bytes"

	"github.com/hpcvet/hpcvet/internal/build/gitignore"
	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver/gopkg"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// FuzzTree reads its input as each kind of file that a walk of a tree meets.
func FuzzTree(data []byte) int {
	text, err := textfile.Decode(data)
	if err != nil {
		return 0
	}
	raw, err := textfile.Encode(text, data)
	must(err)
	utf16 := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	hold(utf16 || bytes.Equal(raw, data), "decoding and encoding changes the bytes")

	rules := gitignore.Rules{}.With("/p", text)
	rules.Ignores("/p/src/a.c", false)
	hold(!rules.Ignores("/q/src/a.c", false), "rules reach outside their folder")
	hold(!rules.With("/p", []byte("!a.c")).Ignores("/p/src/a.c", false), "a later rule does not win")

	for _, name := range load.Includes(text) {
		hold(bytes.Contains(text, []byte(name)), "the text does not name the header %q", name)
	}
	for _, folder := range project.IncludeFolders(text, nowhere(), nowhere()) {
		hold(folder != "" && folder[0] != '.', "the folder %q is not absolute", folder)
	}

	preamble := gopkg.Preamble(text)
	hold(len(preamble) <= len(text), "the preamble is longer than its file")
	for i, c := range preamble {
		hold(c == text[i] || c == ' ' && text[i] != '\n', "byte %d of the preamble has moved", i)
	}
	return 1
}
