package scan

import (
	"strings"
)

// Line is how one line of a file is made up, whatever the macros and the model.
type Line struct {
	Start, End int
	// Comment is the offset after the character that opens the line's comment, or -1.
	Comment int
	// Sentinel is the offset of the character before a directive's $omp or $acc, or -1.
	Sentinel int
	// Code is set if it has more than a comment. What looks like a directive counts.
	Code bool
	// Continued is set if the next line belongs to the same statement, or is a comment in the middle of it.
	Continued bool
}

// Layout divides a file into lines, for the tools that work on its text.
func Layout(path, text string) []Line {
	fixed := IsFixed(path, text)
	var lines []Line
	last, open := -1, false // the last line with code, and whether it ends in &
	for at := 0; ; {
		end, next := lineEnd(text, at)
		l, from := classify(text, at, end, fixed)
		if l.Code {
			_, marked := columns(text[at:end], min(from-at, 5))
			for i := last; i >= 0 && i < len(lines) && (fixed && marked || !fixed && open); i++ {
				lines[i].Continued = true
			}
			code := text[at:end]
			if l.Comment >= 0 {
				code = text[at : l.Comment-1]
			}
			if !strings.HasPrefix(text[skipBlanks(text, at):], "#") {
				last, open = len(lines), strings.HasSuffix(strings.TrimRight(code, " \t"), "&")
			}
		}
		if lines, at = append(lines, l), next; next == end {
			return lines
		}
	}
}

// classify finds a line's sentinel and comment, and returns where the text after the sentinel starts.
func classify(text string, start, end int, fixed bool) (l Line, from int) {
	l, from = Line{Start: start, End: end, Comment: -1, Sentinel: -1}, start
	first := min(skipBlanks(text, start), end)
	if first == end {
		return l, from
	}
	if text[first] == '!' && (!fixed || first-start != 5) || fixed && first == start && strings.IndexByte("cC*", text[first]) >= 0 {
		head := strings.ToLower(text[first+1 : min(first+5, end)])
		switch {
		case head == "$omp" || head == "$acc":
			l.Sentinel, from = first, first+5
		case strings.HasPrefix(head, "$") || strings.HasPrefix(head, "@"):
			from = first + 2
		case (strings.HasPrefix(head, "omp") || strings.HasPrefix(head, "acc")) && (len(head) == 3 || !isLetter(head[3])):
			from = first + 1
		default:
			l.Comment = first + 1
			return l, start
		}
	}
	l.Code = true
	for i := max(from, first+1); i < end; i++ {
		if c := text[i]; c == '\'' || c == '"' {
			i = stringEnd(text[:end], i) - 1
		} else if c == '!' {
			l.Comment = i + 1
			break
		}
	}
	return l, from
}

// Fit returns the text that is to replace the bytes from start to end of a
// directive, with the continuations that keep its line within the form's length.
func (f *File) Fit(start, end int, text string, fixed bool) string {
	lineStart := strings.LastIndexAny(f.Text[:start], "\r\n") + 1
	lineStop, _ := lineEnd(f.Text, start)
	l, from := classify(f.Text, lineStart, lineStop, fixed)
	if l.Sentinel < 0 || end > lineStop {
		return text
	}
	limit, closing, opening := 132, " &", f.Text[lineStart:from]+"& "
	if fixed {
		limit, closing = StandardLineLength, ""
	}
	if l.Comment > end {
		lineStop = l.Comment - 1
	}
	rest := strings.TrimRight(f.Text[end:lineStop], " \t")
	var out []byte
	column := start - lineStart
	// write starts a new line if a word, and what must follow it, would not fit.
	write := func(word string, room int) {
		if column+len(strings.TrimRight(word, " "))+room > limit && column > len(opening) {
			out = append(append([]byte(strings.TrimRight(string(out), " ")), closing+"\n"...), opening...)
			column, word = len(opening), strings.TrimLeft(word, " ")
		}
		out, column = append(out, word...), column+len(word)
	}
	if column+len(text)+len(rest) <= limit {
		return text
	}
	for word := range strings.SplitAfterSeq(text, " ") {
		write(word, len(closing))
	}
	if rest != "" && strings.TrimSpace(rest) != "&" {
		write("", len(rest))
	}
	return string(out)
}
