package fuzz

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/fix"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// setting is a way to read source. The first byte of an input chooses one; new
// ones go at the end, and stored inputs name theirs by a letter from a on.
type setting struct {
	name     string
	compiler front.Compiler
	flags    []string
}

var settings = []setting{
	{"main.c", front.AnyCompiler, nil},
	{"main.cpp", front.AnyCompiler, nil},
	{"main.cu", front.AnyCompiler, nil},
	{"main.hip", front.AnyCompiler, nil},
	{"main.c", front.Clang, []string{"-std=c99", "-fopenacc"}},
	{"main.cpp", front.Clang, []string{"-std=c++11", "-fopenmp", "-fopenmp-version=45"}},
	{"main.cpp", front.MSVC, []string{"-std=c++20"}},
	{"main.cu", front.Clang, []string{"-fgpu-rdc"}},
}

// SourceInput returns the input that reads text in the language of a file's name.
func SourceInput(name string, text []byte) []byte {
	i := slices.IndexFunc(settings, func(s setting) bool { return filepath.Ext(s.name) == filepath.Ext(name) })
	return append([]byte{byte('a' + max(i, 0))}, text...)
}

// readSource splits an input. It turns down what is not text, and what could name a real file.
func readSource(data []byte) (s setting, text string, ok bool) {
	if len(data) == 0 {
		return s, "", false
	}
	decoded, err := textfile.Decode(data[1:])
	text = strings.TrimLeft(string(decoded), "\uFEFF")
	escapes := slices.ContainsFunc([]string{`"/`, `</`, `../`, `..\`, `"\`}, func(start string) bool {
		return strings.Contains(text, start) && (start != `"\` || strings.Contains(text, `e "\`))
	})
	return settings[int(data[0]-'a')%len(settings)], text, err == nil && !escapes
}

// asFile returns what decodes to text. Its first bytes may look like a mark of UTF-16.
func asFile(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return "\uFEFF" + text
}

func (s setting) program(text string) driver.Program {
	return driver.Program{Files: map[string]string{s.name: asFile(text)}, Flags: s.flags, Options: front.Options{Strict: true, Compiler: s.compiler}}
}

// pastLimit reports whether err is about a limit, the only fault that text can have.
func pastLimit(err error) bool {
	hold(err == nil || strings.Contains(err.Error(), "exceeds the limit of"), "%v", err)
	return err != nil
}

var splices = regexp.MustCompile(`\\\s*\n`)

// FuzzPreprocessor holds that tokens are well formed and stand where they are
// written, with a focus too, and that neither the cache nor the line ends change them.
func FuzzPreprocessor(data []byte) int {
	s, text, ok := readSource(data)
	if !ok {
		return 0
	}
	path := filepath.Join(nowhere(), s.name)
	options := front.Options{Compiler: s.compiler, Directives: front.OpenMP}
	if s.name != "main.c" {
		options.Language = front.CXX
	}
	if s.name == "main.cu" {
		options.GPU, options.Sides = front.CUDA, front.DeviceSide
	}
	configFor := func(text string) *pp.Config {
		return &pp.Config{Options: options, Cache: &pp.Cache{Overlay: func(name string) ([]byte, bool) { return []byte(asFile(text)), name == path }}}
	}
	config := configFor(text)
	out, err := pp.Run(path, config)
	if _, limited := errors.AsType[*token.LimitError](err); limited {
		return 0
	}
	must(err)
	if len(out.Tokens) > 100_000 {
		return 0
	}
	checkTokens(out, path, text)
	again, err := pp.Run(path, config)
	hold(err == nil && slices.Equal(out.Tokens, again.Tokens), "a second reading differs: %v", err)
	// A raw string keeps its line ends, and so does a file that embeds itself.
	if !strings.ContainsAny(text, "\rR") && !strings.Contains(splices.ReplaceAllString(text, ""), "embed") {
		again, err = pp.Run(path, configFor(strings.ReplaceAll(text, "\n", "\r\n")))
		hold(err == nil && slices.EqualFunc(out.Tokens, again.Tokens, func(a, b token.Token) bool {
			return a.Text == b.Text && a.Kind == b.Kind && a.Flags == b.Flags
		}), "CRLF changes the tokens: %v", err)
	}
	focus, err := config.Cache.Widen(pp.Focus{Path: path, From: len(text) / 2, To: len(text) / 2})
	must(err)
	config.Focus = &focus
	if again, err = pp.Run(path, config); !pastLimit(err) && len(again.Tokens) <= 100_000 {
		checkTokens(again, path, text)
	}
	return 1
}

func checkTokens(out *pp.Output, path, text string) {
	inDirective := false
	for i := 1; i < len(out.Tokens); i++ {
		t, at := out.Tokens[i], out.Locate(front.MakePos(i, 0))
		hold((t.Kind == token.EOF) == (i == len(out.Tokens)-1), "token %d of %d has kind %d", i, len(out.Tokens), t.Kind)
		hold((t.Text == "") == (t.Kind == token.EOF || t.Kind == token.PragmaEnd), "kind %d has the text %q", t.Kind, t.Text)
		hold(t.Kind != token.Greater || t.Text == ">", "%q is one token", t.Text)
		hold(t.Flags < token.FirstPrivateFlag, "%q keeps a private flag", t.Text)
		if t.Kind == token.DirectiveStart || t.Kind == token.PragmaEnd {
			hold(inDirective == (t.Kind == token.PragmaEnd), "directives are not paired at %s", at.Position)
			inDirective = !inDirective
		}
		hold(at.Spelling.Path == path || at.Macro != "", "%q stands in %s", t.Text, at.Spelling.Path)
		if at.Spelling.Path != path || i > 2000 {
			continue
		}
		checkPlace(at.Spelling, at.Length, text)
		written := text[at.Spelling.Offset:][:at.Length]
		if at.Macro == "" && t.Kind.IsWord() && !strings.Contains(written, `\`) {
			hold(written == t.Text, "%q stands where %q is written", t.Text, written)
		}
	}
	hold(!inDirective, "a directive has no end")
}

func checkPlace(at front.Position, length int, text string) {
	hold(at.Offset >= 0 && length >= 0 && at.Offset+length <= len(text), "%s and %d bytes lie outside the text", at, length)
	if at.Offset > 0 && strings.HasPrefix(text[at.Offset-1:], "\r\n") {
		return
	}
	line, column := textfile.Place([]byte(text), at.Offset)
	hold(line == at.Line && column == at.Column, "offset %d is at %d:%d, not at %s", at.Offset, line, column, at)
}

// FuzzParser holds that any text gives a tree whose nodes have places and
// types, and that the unit answers questions about them the same way twice.
func FuzzParser(data []byte) int {
	s, text, ok := readSource(data)
	if !ok {
		return 0
	}
	readings, err := s.program(text).Readings()
	if pastLimit(err) {
		return 0
	}
	for _, u := range readings {
		hold(u.Stats.RecoveredBodies <= u.Stats.Bodies && u.Stats.ResolvedCalls <= u.Stats.Calls, "the counts are %+v", u.Stats)
		checkTree(u)
	}
	return 1
}

func checkTree(u *front.Unit) {
	budget := 20_000
	visit := func(n front.Node) bool {
		if budget--; budget < 0 {
			return false
		}
		u.Locate(n.Pos())
		u.Text(n)
		u.Spelled(n)
		if e, ok := n.(front.Expr); ok {
			hold(e.Type() != nil && !e.Type().IsReference(), "the %T at %s has the type %v", e, u.Locate(n.Pos()).Position, e.Type())
			hold(e.Type().String() != "", "a type has no name")
			u.SizeOf(e.Type())
			first, second := u.Eval(e), u.Eval(e)
			hold(fmt.Sprint(first) == fmt.Sprint(second) || second.Constant == front.Maybe, "%s is %+v, then %+v", u.Text(e), first, second)
		}
		return true
	}
	for _, f := range u.Funcs {
		hold(f.Type != nil && !slices.ContainsFunc(f.Params, func(v *front.Var) bool { return v.Type == nil }), "%s lacks a type", f.Name)
		front.InspectFunc(f, visit)
	}
	for _, v := range u.Vars {
		hold(v.Type != nil, "%s lacks a type", v.Name)
		front.Inspect(v.Init, visit)
	}
	for _, d := range u.Directives {
		checkDirective(u, d)
	}
}

// FuzzPipeline holds that findings are well formed, the same on a second run,
// and move with the text; and that their safe fixes can be applied.
func FuzzPipeline(data []byte) int {
	s, text, ok := readSource(data)
	if !ok {
		return 0
	}
	findings, err := s.program(text).Check(hpcvet.Checks()...)
	if pastLimit(err) {
		return 0
	}
	again, err := s.program(text).Check(hpcvet.Checks()...)
	hold(err == nil && reflect.DeepEqual(findings, again), "a second run differs: %v\n%v\n%v", err, findings, again)
	if len(findings) == 0 || renumbers(text) {
		return 1
	}
	checkFindings(findings, s.name, text)
	moved, err := s.program("// a comment\n" + text).Check(hpcvet.Checks()...)
	hold(err == nil && slices.Equal(places(findings, 1), places(moved, 0)), "a comment changes the findings: %v\n%v\n%v", err, findings, moved)
	if edits := fix.Choose(findings, false).Edits[s.name]; len(edits) > 0 {
		fixed, err := fix.Apply([]byte(text), edits)
		hold(err == nil && utf8.Valid(fixed) == utf8.ValidString(text) && !bytes.Equal(fixed, []byte(text)), "the safe fixes do not apply: %v", err)
	}
	return 1
}

// renumbers reports whether the text may set or use line numbers.
func renumbers(text string) bool {
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		if i := strings.IndexAny(line, "#%"); i >= 0 {
			rest := strings.TrimLeft(line[i+1:], ":")
			if rest = strings.TrimLeftFunc(rest, func(r rune) bool { return r <= ' ' || r > '~' }); rest != "" && strings.ContainsRune(`0123456789l/\`, rune(rest[0])) {
				return true
			}
		}
	}
	return strings.Contains(text, "LINE")
}

func places(findings []finding.Finding, shift int) []string {
	var all []string
	for _, f := range findings {
		all = append(all, fmt.Sprint(f.Line+shift, f.Column, f.Check, f.Level))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func checkFindings(findings []finding.Finding, name, text string) {
	for _, f := range findings {
		hold(f.Path == name, "a finding stands in %q: %v", f.Path, f)
		hold(f.Message != "" && (!strings.Contains(f.Message, "%!") || strings.Contains(text, "%")), "the message is %q", f.Message)
		checkPlace(f.Position, f.Length, text)
		for _, note := range f.Notes {
			hold(note.Path == name && note.Message != "", "%s has the note %v", f.Check, note)
			checkPlace(note.Position, 0, text)
		}
	}
}
