package checktest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// want is one expected finding or note.
type want struct {
	path    string
	line    int
	level   string
	message *regexp.Regexp
	met     *finding.Finding
}

var (
	wantStart = regexp.MustCompile(`(?://|/\*|!)\s*want([+-]\d+)?\s`)
	wantItem  = regexp.MustCompile("^\\s*(?:want\\s+)?(error|warning|note)?\\s*(\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`)")
)

func readWants(path string, text []byte) ([]*want, error) {
	var wants []*want
	for i, bytes := range textfile.Lines(text) {
		line := string(bytes)
		for start := wantStart.FindStringSubmatchIndex(line); start != nil; start = wantStart.FindStringSubmatchIndex(line) {
			shift, level := 0, ""
			if start[2] >= 0 {
				shift, _ = strconv.Atoi(line[start[2]:start[3]])
			}
			line = line[start[1]:]
			for item := wantItem.FindStringSubmatch(line); item != nil; item = wantItem.FindStringSubmatch(line) {
				if item[1] != "" {
					level = item[1]
				}
				message, err := compile(item[2])
				if err != nil {
					return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
				}
				wants = append(wants, &want{path: path, line: i + 1 + shift, level: level, message: message})
				line = line[len(item[0]):]
			}
			if level == "" {
				return nil, fmt.Errorf(`%s:%d: want must be followed by error, warning or note, and a "regexp"`, path, i+1)
			}
		}
	}
	return wants, nil
}

// compile reads a quoted expression. In double quotes a backslash may be written
// twice, as in Go, or once.
func compile(quoted string) (*regexp.Regexp, error) {
	text, err := strconv.Unquote(quoted)
	if err != nil || strings.Contains(text, "\b") {
		text = quoted[1 : len(quoted)-1]
	}
	return regexp.Compile(text)
}

func (w *want) matches(at front.Position, level, message string) bool {
	return w.path == at.Path && w.line == at.Line && w.level == level && w.message.MatchString(message)
}

// assign gives the finding a want of its own, moving other findings to other
// wants if they hold the only ones that fit it.
func assign(f *finding.Finding, wants []*want, tried map[*want]bool) bool {
	for _, w := range wants {
		if !tried[w] && w.matches(f.Position, string(f.Level), f.Message) {
			if tried[w] = true; w.met == nil || assign(w.met, wants, tried) {
				w.met = f
				return true
			}
		}
	}
	return false
}

func mismatches(wants []*want, findings []finding.Finding) []string {
	var problems []string
	var notes []finding.Note
	for i, f := range findings {
		notes = append(notes, f.Notes...)
		if !assign(&findings[i], wants, map[*want]bool{}) {
			problems = append(problems, fmt.Sprintf("%s: unexpected %s: %s", f.Position, f.Level, f.Message))
		}
	}
	for _, w := range wants {
		if w.met == nil && !slices.ContainsFunc(notes, func(n finding.Note) bool { return w.matches(n.Position, "note", n.Message) }) {
			problems = append(problems, fmt.Sprintf("%s:%d: no %s matches %#q", w.path, w.line, w.level, w.message))
		}
	}
	return problems
}
