// Package output writes findings in the formats that people and tools read.
//
// Messages and paths carry text from the source. Every format keeps it text:
// it cannot start a new line, move a terminal's cursor or command a CI runner.
package output

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// Report is the outcome of a run.
type Report struct {
	Findings   []finding.Finding
	Failures   []Failure
	Constructs []coverage.Construct
	Checks     []*analysis.Analyzer // those that ran
	Version    string
	// Exhibits and Notices serve the html format. A notice says what the page lacks.
	Exhibits []*exhibit.Set
	Notices  []string

	Sources *textfile.Set
	// Name returns the path by which to call the file at an absolute path.
	Name func(string) string
	// Root is the top of the project, from which SARIF counts paths.
	Root string
	// Color asks for colour and source excerpts in the text format.
	Color bool
}

// Failure is a reason why a file was not checked in full.
type Failure struct{ Path, Message string }

// Formats lists the names that Write takes.
const Formats = "text, json, sarif, github, html"

func writer(format string) func(*bufio.Writer, *Report) error {
	switch format {
	case "text":
		return writeText
	case "json":
		return writeJSON
	case "sarif":
		return writeSARIF
	case "github":
		return writeGitHub
	case HTML:
		return writeHTML
	}
	return nil
}

// CheckFormat fails if there is no format of that name.
func CheckFormat(format string) error {
	if writer(format) == nil {
		return fmt.Errorf("the formats are %s", Formats)
	}
	return nil
}

// Write writes the report in a format that CheckFormat accepts.
func Write(w io.Writer, format string, report *Report) error {
	buffered := bufio.NewWriter(w)
	if err := writer(format)(buffered, report); err != nil {
		return err
	}
	return buffered.Flush()
}

// isActive reports whether a terminal would act on r rather than show it.
func isActive(r rune) bool {
	return unicode.IsControl(r) && r != '\t' || r > 0xff && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Plain returns text with whatever a terminal or a CI runner would act on spelled out.
func Plain(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1, isActive(r) && size == 1:
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case isActive(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		case r == '[' && strings.HasSuffix(b.String(), "##"), r == 'v' && strings.HasPrefix(text, "vso[") && strings.HasSuffix(b.String(), "##"):
			fmt.Fprintf(&b, `\x%02x`, r) // runners look for ##[ and ##vso[ anywhere in a line
		default:
			b.WriteRune(r)
		}
		text = text[size:]
	}
	return b.String()
}

// PlainLines is Plain for a text of several lines.
func PlainLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		body := strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		b.WriteString(Plain(body) + line[len(body):])
	}
	return b.String()
}

// place returns path:line:column, fit to begin a line.
func (r *Report) place(at front.Position) string {
	name := Plain(r.Name(at.Path))
	if strings.HasPrefix(strings.TrimSpace(name), "::") {
		name = "./" + name
	}
	return fmt.Sprintf("%s:%d:%d", name, at.Line, at.Column)
}

func (r *Report) slashName(path string) string { return filepath.ToSlash(r.Name(path)) }

// characterColumn returns the column of a place in characters rather than bytes.
func (r *Report) characterColumn(at front.Position) int {
	line := r.Sources.Line(at.Path, at.Line)
	if at.Column < 1 || at.Column-1 > len(line) {
		return max(at.Column, 1)
	}
	return utf8.RuneCount(line[:at.Column-1]) + 1
}

// end returns the place that is length bytes after another.
func (r *Report) end(at front.Position, length int) front.Position {
	text, _ := r.Sources.Text(at.Path)
	if at.Offset < 0 || length < 0 || at.Offset+length > len(text) {
		return at
	}
	line, column := textfile.Place(text[at.Offset:], length)
	if line == 1 {
		column += at.Column - 1
	}
	return front.Position{Path: at.Path, Line: at.Line + line - 1, Column: column, Offset: at.Offset + length}
}
