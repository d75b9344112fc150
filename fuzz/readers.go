package fuzz

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"github.com/hpcvet/hpcvet"
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/build/compdb"
	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/resultfile"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/lsp"
	"github.com/hpcvet/hpcvet/internal/report/baseline"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/suppress"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// namesFile reports whether flags in the text could ask for a real file of options.
func namesFile(data []byte) bool {
	return slices.ContainsFunc([]string{"@", "-optf", "options-file", `\u00`}, func(s string) bool { return bytes.Contains(data, []byte(s)) })
}

// FuzzFlags reads a compile command. Its folders must come out absolute, and
// flags that do not bear on checking must change nothing.
func FuzzFlags(data []byte) int {
	argv, err := buildflags.SplitCommand(string(data), nowhere())
	if err != nil || len(argv) == 0 || namesFile(data) {
		return 0
	}
	place := buildflags.Place{Dir: nowhere()}
	flags, err := buildflags.Command(argv, place)
	if err != nil {
		return 0
	}
	checkFlags(flags)
	more := flags.Clone()
	must(more.Add([]string{"-O2", "-Wall"}, place))
	hold(reflect.DeepEqual(flags.Clone(), more), "-O2 -Wall changes %+v to %+v", flags, more)
	return 1
}

func checkFlags(flags buildflags.Flags) {
	for _, dir := range slices.Concat(flags.QuoteDirs, flags.IncludeDirs, flags.SystemDirs) {
		hold(buildflags.IsAbs(dir), "the folder %q is not absolute", dir)
	}
	for _, macro := range flags.Macros {
		hold(strings.HasPrefix(macro, "D") || strings.HasPrefix(macro, "U"), "the macro %q is neither defined nor undefined", macro)
	}
}

// rejected holds that an error names the file.
func rejected(err error, path string) bool {
	hold(err == nil || strings.Contains(err.Error(), path), "the error does not name the file: %v", err)
	return err != nil
}

// FuzzDatabase reads a compile database.
func FuzzDatabase(data []byte) int {
	path := filepath.Join(nowhere(), compdb.FileName)
	db, err := compdb.Parse(path, data, nil)
	if rejected(err, path) || namesFile(data) {
		return 0
	}
	for _, entry := range db.Entries {
		hold(buildflags.IsAbs(entry.File), "the file %q is not absolute", entry.File)
		if flags, err := db.Flags(entry); err == nil {
			checkFlags(flags)
		}
	}
	return 1
}

// FuzzConfig reads a configuration. What it accepts must be usable without further checking.
func FuzzConfig(data []byte) int {
	if namesFile(data) {
		return 0
	}
	path, checks := filepath.Join(nowhere(), config.FileName), project.Names(hpcvet.Checks())
	c, err := config.Parse(path, data, checks)
	if rejected(err, path) {
		return 0
	}
	for _, pattern := range slices.Concat(c.Enable, c.Disable) {
		must(config.CheckPattern(pattern, checks))
	}
	for _, level := range c.Levels {
		must(config.CheckLevel(level))
	}
	must(new(buildflags.Flags).Add(c.Flags, buildflags.Place{Dir: nowhere()}))
	c.Excludes(filepath.Join(nowhere(), "src", "main.c"))
	c.SpaceMacros()
	return 1
}

// FuzzBaseline reads a baseline, which may hide findings but never makes or changes one.
func FuzzBaseline(data []byte) int {
	path := filepath.Join(nowhere(), "baseline.json")
	b, err := baseline.Parse(path, data)
	if rejected(err, path) {
		return 0
	}
	f := finding.Finding{Position: front.Position{Path: filepath.Join(nowhere(), "main.c"), Line: 1, Column: 1}, Check: "ompnesting", Message: "m"}
	left := b.Filter([]finding.Finding{f}, &textfile.Set{Overlay: func(string) ([]byte, bool) { return []byte("int x;"), true }})
	hold(len(left) == 0 || len(left) == 1 && reflect.DeepEqual(left[0], f), "the baseline leaves %v", left)
	return 1
}

// FuzzResults reads a file of findings and facts. Cut short, such a file is
// never accepted; with its checksum mended, it can be linked and stored again.
func FuzzResults(data []byte) int {
	data = bytes.Clone(data)
	if head := bytes.IndexByte(data, '\n') + 1; head > 0 && len(data) >= head+4 {
		binary.BigEndian.PutUint32(data[head:], crc32.ChecksumIEEE(data[head+4:]))
	}
	contents, err := resultfile.Decode(data)
	if err != nil {
		return 0
	}
	_, err = resultfile.Decode(data[:len(data)-1])
	hold(err != nil, "a file that is cut short is accepted")
	d := driver.New(hpcvet.Checks())
	d.NoRecover = true
	d.Link(context.Background(), contents.Units, driver.LinkOptions{Whole: true})
	encoded, err := resultfile.Encode(contents)
	must(err)
	again, err := resultfile.Decode(encoded)
	hold(err == nil && len(again.Units) == len(contents.Units), "storing changes the units: %v", err)
	return 1
}

// resultSeeds stores the results of the source seeds, since the format holds facts that change between builds.
func resultSeeds() [][]byte {
	var inputs [][]byte
	for _, input := range (Target{seeds: "source"}).Seeds() {
		s, text, _ := readSource(input)
		path, d := filepath.Join(nowhere(), s.name), driver.New(hpcvet.Checks())
		d.Cache.Overlay = func(name string) ([]byte, bool) { return []byte(text), name == path }
		encoded, err := resultfile.Encode(&resultfile.Contents{Units: []*driver.Result{d.Check(context.Background(), load.Request{Path: path})}})
		must(err)
		inputs = append(inputs, encoded)
	}
	return inputs
}

// FuzzSuppressions reads the comments of a file. Their faults stand inside it,
// and a comment for the whole file works whatever follows.
func FuzzSuppressions(data []byte) int {
	text, err := textfile.Decode(data)
	if err != nil {
		return 0
	}
	file := suppress.Parse("main.c", text)
	checkFindings(slices.Concat(file.Faults, file.Misnamed([]string{"ompnesting"}), file.Unused([]string{"ompnesting"})), "main.c", string(text))
	file = suppress.Parse("main.c", append([]byte("// hpcvet:ignore-file ompnesting\n"), text...))
	hold(file.Covers("ompnesting", 2), "a later comment undoes one for the whole file")
	return 1
}

// FuzzEditor sends each line to the language server as a message, after opening
// a file for which URI stands. Every request gets one answer, and all output is JSON.
func FuzzEditor(data []byte) int {
	if bytes.Contains(data, []byte("file")) || bytes.Contains(data, []byte("exit")) || bytes.ContainsAny(data, "%<") ||
		bytes.Contains(data, []byte(`\u00`)) || bytes.Contains(data, []byte("include")) {
		return 0
	}
	text, _ := json.Marshal(beforeDirective + "#pragma omp parallel for private(x) privat(j)" + afterDirective)
	script := `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{}}
{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":URI,"languageId":"c","version":1,"text":` + string(text) + "}}}\n" + string(data)
	script = strings.ReplaceAll(script, "URI", fmt.Sprintf("%q", uri.File(filepath.Join(nowhere(), "main.c"))))
	var in, out bytes.Buffer
	unanswered := 0
	for line := range strings.Lines(script) {
		fmt.Fprintf(&in, "Content-Length: %d\r\n\r\n%s", len(line), line)
		message, err := jsonrpc2.DecodeMessage([]byte(line))
		if _, isCall := message.(*jsonrpc2.Call); isCall || err != nil {
			unanswered++
		}
	}
	err := lsp.Serve(&in, &out, lsp.Options{Checks: hpcvet.Checks(), Settings: project.Settings{NoConfig: true, NoDatabase: true}})
	hold(err == nil || errors.Is(err, lsp.ErrNoShutdown), "%v", err)
	hold(!bytes.Contains(out.Bytes(), []byte("internal error")), "%s", out.Bytes())
	for out.Len() > 0 {
		var length int
		_, err := fmt.Fscanf(&out, "Content-Length: %d\r\n\r\n", &length)
		must(err)
		var message struct{ Method string }
		must(json.Unmarshal(out.Next(length), &message))
		if message.Method == "" {
			unanswered--
		}
	}
	hold(unanswered == 0, "%d requests have no answer", unanswered)
	return 1
}
