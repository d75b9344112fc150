// Package baseline records the findings that a project has accepted for now.
//
// A finding is known by its file, its check and the text of its line, so it
// stays known when lines move or are indented anew.
package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/source/jsonplace"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

const version = 1

// Baseline is the contents of a baseline file.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []Entry `json:"findings"`

	dir string // paths are relative to it
}

// Entry stands for one finding.
type Entry struct {
	Path    string `json:"path"`
	Check   string `json:"check"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Read reads the baseline at an absolute path.
func Read(path string) (*Baseline, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the baseline: %w", err)
	}
	return Parse(path, text)
}

// Parse is Read for a text in memory.
func Parse(path string, text []byte) (*Baseline, error) {
	b := &Baseline{dir: filepath.Dir(path)}
	if err := json.Unmarshal(text, b); err != nil {
		return nil, jsonplace.Wrap(path, text, 0, err)
	}
	if b.Version != version {
		return nil, fmt.Errorf("%s: not a baseline of version %d; delete it, and write it anew with -write-baseline", path, version)
	}
	for i, e := range b.Findings {
		if e.Path == "" || e.Check == "" {
			return nil, fmt.Errorf(`%s: finding %d lacks its "path" or its "check"`, path, i+1)
		}
	}
	return b, nil
}

// Recognises reports whether the bytes of a file are a baseline, of any version.
func Recognises(raw []byte) bool {
	var fields map[string]json.RawMessage
	text, _ := textfile.Decode(raw)
	// The json format has those two fields too, and more.
	return json.Unmarshal(text, &fields) == nil && fields["version"] != nil && fields["findings"] != nil && fields["failures"] == nil
}

// Write stores the findings in the baseline at an absolute path. Of the entries
// that it has, it drops only those of which redone says that the run would have found them.
func Write(path string, findings []finding.Finding, sources *textfile.Set, redone func(path, check string) bool) error {
	b := &Baseline{Version: version, Findings: []Entry{}, dir: filepath.Dir(path)}
	for _, f := range findings {
		b.Findings = append(b.Findings, b.entry(f, sources))
	}
	fresh := map[Entry]int{}
	for _, e := range b.Findings {
		fresh[e.key()]++
	}
	old, err := stored(path)
	if err != nil {
		return err
	}
	for _, e := range old {
		file := filepath.FromSlash(e.Path)
		if !filepath.IsAbs(file) {
			file = filepath.Join(b.dir, file)
		}
		if fresh[e.key()]--; fresh[e.key()] < 0 && !redone(file, e.Check) {
			b.Findings = append(b.Findings, e)
		}
	}
	slices.SortStableFunc(b.Findings, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Check, b.Check), cmp.Compare(a.Code, b.Code))
	})
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(b); err != nil {
		return err
	}
	return textfile.Replace(path, text.Bytes(), 0o644)
}

// stored returns the entries at path, where there may be no baseline yet.
func stored(path string) ([]Entry, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil, nil
	}
	b, err := Read(path)
	if err != nil {
		return nil, err
	}
	return b.Findings, nil
}

// key is what an entry and its finding have in common. Beyond ASCII, the bytes
// of a line depend on the encoding that the file had, or was taken to have.
func (e Entry) key() Entry {
	return Entry{Path: e.Path, Check: e.Check, Code: strings.Map(func(r rune) rune {
		if r == ' ' || r > unicode.MaxASCII {
			return -1
		}
		return r
	}, e.Code)}
}

func (b *Baseline) entry(f finding.Finding, sources *textfile.Set) Entry {
	path, err := filepath.Rel(b.dir, f.Path)
	if err != nil {
		path = f.Path
	}
	code := strings.Join(strings.Fields(string(sources.Line(f.Path, f.Line))), " ")
	return Entry{filepath.ToSlash(path), f.Check, strings.ToValidUTF8(code, "\ufffd"), f.Message}
}

// Filter returns the findings that the baseline does not hold. An entry hides
// one finding, so a second copy of an accepted line is reported.
func (b *Baseline) Filter(findings []finding.Finding, sources *textfile.Set) []finding.Finding {
	unclaimed := map[Entry][]string{} // the messages under each key
	for _, e := range b.Findings {
		unclaimed[e.key()] = append(unclaimed[e.key()], e.Message)
	}
	claim := func(f finding.Finding, sameMessage bool) bool {
		k := b.entry(f, sources).key()
		i := slices.IndexFunc(unclaimed[k], func(message string) bool { return !sameMessage || message == f.Message })
		if i >= 0 {
			unclaimed[k] = slices.Delete(unclaimed[k], i, i+1)
		}
		return i >= 0
	}
	// Entries go first to findings with the same message, so that of two on one
	// line the new one is shown; then to any, since wording changes between releases.
	findings = slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return claim(f, true) })
	findings = slices.DeleteFunc(findings, func(f finding.Finding) bool { return claim(f, false) })
	return slices.DeleteFunc(findings, func(f finding.Finding) bool {
		return slices.ContainsFunc(f.OtherPlaces(), func(at front.Position) bool {
			return claim(finding.Finding{Position: at, Check: f.Check}, false)
		})
	})
}
