package output

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
)

// The json format, which docs/formats.md describes.
type (
	jsonReport struct {
		Version  int           `json:"version"`
		Findings []jsonFinding `json:"findings"`
		Failures []jsonFailure `json:"failures"`
		Coverage jsonCoverage  `json:"coverage"`
	}
	jsonCoverage struct {
		Constructs    int       `json:"constructs"`
		Checked       int       `json:"checked"`
		CheckedInPart int       `json:"checkedInPart"`
		NotChecked    int       `json:"notChecked"`
		SwitchedOff   int       `json:"switchedOff"`
		Gaps          []jsonGap `json:"gaps"`
	}
	jsonGap struct {
		jsonPlace
		Kind  string `json:"kind"`
		State string `json:"state"`
		Cause string `json:"cause"`
	}
	jsonPlace struct {
		Path   string `json:"path"`
		Line   int    `json:"line"`
		Column int    `json:"column"`
	}
	jsonFinding struct {
		jsonPlace
		Level   string     `json:"level"`
		Check   string     `json:"check"`
		Message string     `json:"message"`
		Notes   []jsonNote `json:"notes,omitempty"`
		Fixes   []jsonFix  `json:"fixes,omitempty"`
	}
	jsonNote struct {
		jsonPlace
		Message string `json:"message"`
		Step    bool   `json:"step,omitempty"`
	}
	jsonFix struct {
		Title string     `json:"title"`
		Safe  bool       `json:"safe"`
		Edits []jsonEdit `json:"edits"`
	}
	jsonEdit struct {
		jsonPlace
		Offset int    `json:"offset"`
		Length int    `json:"length"`
		Text   string `json:"text"`
	}
	jsonFailure struct {
		Path    string `json:"path"`
		Message string `json:"message"`
	}
)

func writeJSON(w *bufio.Writer, r *Report) error {
	place := func(at front.Position) jsonPlace { return jsonPlace{r.Name(at.Path), at.Line, at.Column} }
	out := jsonReport{Version: 1, Findings: []jsonFinding{}, Failures: []jsonFailure{}}
	for _, f := range r.Findings {
		item := jsonFinding{jsonPlace: place(f.Position), Level: string(f.Level), Check: f.Check, Message: f.Message}
		for _, note := range f.Notes {
			item.Notes = append(item.Notes, jsonNote{place(note.Position), note.Message, note.Step})
		}
		for _, fix := range f.Fixes {
			var edits []jsonEdit
			for _, edit := range fix.Edits {
				edits = append(edits, jsonEdit{place(edit.Position), edit.Offset, edit.Length, edit.Text})
			}
			item.Fixes = append(item.Fixes, jsonFix{fix.Title, fix.Safe, edits})
		}
		out.Findings = append(out.Findings, item)
	}
	for _, failure := range r.Failures {
		out.Failures = append(out.Failures, jsonFailure{r.Name(failure.Path), failure.Message})
	}
	n := coverage.Count(r.Constructs)
	out.Coverage = jsonCoverage{len(r.Constructs), n[front.Checked], n[front.CheckedInPart], n[front.NotChecked], n[front.SwitchedOff], []jsonGap{}}
	for _, c := range r.Constructs {
		if c.Coverage != front.Checked {
			out.Coverage.Gaps = append(out.Coverage.Gaps, jsonGap{place(c.Position), string(c.Kind), c.Coverage.String(), c.Cause})
		}
	}
	return encode(w, out)
}

// encode writes JSON, with escapes too for what JSON allows but a terminal or
// a CI runner would act on.
func encode(w *bufio.Writer, value any) error {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	all := text.String()
	for i, r := range all {
		opensCommand := r == '#' && (bytes.HasPrefix(text.Bytes()[i:], []byte("#[")) || bytes.HasPrefix(text.Bytes()[i:], []byte("#vso[")))
		if r != '\n' && isActive(r) || opensCommand {
			fmt.Fprintf(w, `\u%04x`, r)
		} else {
			w.WriteRune(r)
		}
	}
	return nil
}
