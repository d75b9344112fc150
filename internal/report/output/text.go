package output

import (
	"bufio"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

const (
	bold    = "\x1b[1m"
	red     = "\x1b[1;31m"
	green   = "\x1b[1;32m"
	magenta = "\x1b[1;35m"
	cyan    = "\x1b[1;36m"
	reset   = "\x1b[0m"
)

func writeText(w *bufio.Writer, r *Report) error {
	paint := func(color, text string) string {
		if !r.Color {
			return text
		}
		return color + text + reset
	}
	for _, f := range r.Findings {
		color := magenta
		if f.Level == finding.Error {
			color = red
		}
		fmt.Fprintf(w, "%s %s %s [%s]\n", paint(bold, r.place(f.Position)+":"), paint(color, string(f.Level)+":"), paint(bold, Plain(f.Message)), Plain(f.Check))
		if r.Color {
			r.writeExcerpt(w, f.Position, f.Length)
			for _, fix := range f.Fixes {
				fmt.Fprintf(w, "      = %s %s\n", paint(green, "fix:"), Plain(fix.Title))
			}
		}
		for _, note := range f.Notes {
			fmt.Fprintf(w, "%s %s %s\n", paint(bold, r.place(note.Position)+":"), paint(cyan, "note:"), Plain(note.Message))
			if r.Color {
				r.writeExcerpt(w, note.Position, 1)
			}
		}
	}
	return nil
}

// excerptMargin is how many characters are shown on each side of a place.
const excerptMargin = 100

// writeExcerpt shows a line of source and marks length bytes in it.
func (r *Report) writeExcerpt(w *bufio.Writer, at front.Position, length int) {
	line := r.Sources.Line(at.Path, at.Line)
	start := at.Column - 1
	if line == nil || start < 0 || start > len(line) {
		return
	}
	end := min(start+max(length, 0), len(line))
	show := func(text []byte) string { return strings.ReplaceAll(Plain(string(text)), "\t", "    ") }
	before, marked, after := []rune(show(line[:start])), show(line[start:end]), []rune(show(line[end:]))
	if len(before) > excerptMargin {
		before = append([]rune("..."), before[len(before)-excerptMargin:]...)
	}
	if len(after) > excerptMargin {
		after = append(after[:excerptMargin], []rune("...")...)
	}
	fmt.Fprintf(w, "%5d | %s\n", at.Line, Plain(string(before)+marked+string(after)))
	underline := "^" + strings.Repeat("~", max(utf8.RuneCountInString(marked)-1, 0))
	fmt.Fprintf(w, "      | %*s%s%s%s\n", len(before), "", green, underline, reset)
}

// writeGitHub writes the workflow commands from which GitHub Actions makes annotations.
func writeGitHub(w *bufio.Writer, r *Report) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for _, f := range r.Findings {
		message := Plain(f.Message)
		for _, note := range f.Notes {
			message += "\n" + r.place(note.Position) + ": note: " + Plain(note.Message)
		}
		fmt.Fprintf(w, "::%s file=%s,line=%d,col=%d,title=%s::%s\n", f.Level, property.Replace(Plain(r.slashName(f.Path))),
			f.Line, r.characterColumn(f.Position), property.Replace(Plain(f.Check)), data.Replace(message))
	}
	for _, failure := range r.Failures {
		fmt.Fprintf(w, "::error file=%s,title=not checked::%s\n", property.Replace(Plain(r.slashName(failure.Path))), data.Replace(Plain(failure.Message)))
	}
	return nil
}
