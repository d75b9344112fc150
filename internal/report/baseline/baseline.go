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
	"path/filepath"
	"slices"
	"strings"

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
		return nil, fmt.Errorf("%s: not a baseline of version %d; write it anew with -write-baseline", path, version)
	}
	for i, e := range b.Findings {
		if e.Path == "" || e.Check == "" {
			return nil, fmt.Errorf(`%s: finding %d lacks its "path" or its "check"`, path, i+1)
		}
	}
	return b, nil
}

// Write stores the findings as the baseline at an absolute path.
func Write(path string, findings []finding.Finding, sources *textfile.Set) error {
	b := &Baseline{Version: version, Findings: []Entry{}, dir: filepath.Dir(path)}
	for _, f := range findings {
		b.Findings = append(b.Findings, b.entry(f, sources))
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
	key := func(e Entry) Entry {
		return Entry{Path: e.Path, Check: e.Check, Code: strings.ReplaceAll(e.Code, " ", "")}
	}
	unclaimed := map[Entry][]string{} // the messages under each key
	for _, e := range b.Findings {
		unclaimed[key(e)] = append(unclaimed[key(e)], e.Message)
	}
	// Entries go first to findings with the same message, so that of two on one
	// line the new one is shown; then to any, since wording changes between releases.
	findings = slices.Clone(findings)
	for _, sameMessage := range []bool{true, false} {
		findings = slices.DeleteFunc(findings, func(f finding.Finding) bool {
			k := key(b.entry(f, sources))
			i := slices.IndexFunc(unclaimed[k], func(message string) bool { return !sameMessage || message == f.Message })
			if i >= 0 {
				unclaimed[k] = slices.Delete(unclaimed[k], i, i+1)
			}
			return i >= 0
		})
	}
	return findings
}
