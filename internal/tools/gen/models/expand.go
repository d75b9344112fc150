package main

import (
	"fmt"
	"regexp"
	"strings"
)

// line is one line of a header, with the number that it has in the file.
type line struct {
	number int
	text   string
}

// splitLines drops comments and blank lines, and joins a line that ends in a backslash to the next.
func splitLines(text string) []line {
	var lines []line
	joining := false
	for i, text := range strings.Split(text, "\n") {
		text, _, _ = strings.Cut(text, "//")
		text, continues := strings.CutSuffix(strings.TrimSpace(text), `\`)
		if joining {
			lines[len(lines)-1].text += text
		} else if text != "" {
			lines = append(lines, line{i + 1, text})
		}
		joining = continues
	}
	return lines
}

// expand unrolls the #for blocks and the $(...) choices.
func expand(lines []line) ([]line, error) {
	var out []line
	for i := 0; i < len(lines); i++ {
		loop, isLoop := strings.CutPrefix(lines[i].text, "#for ")
		if !isLoop {
			for _, text := range choices(lines[i].text) {
				out = append(out, line{lines[i].number, text})
			}
			continue
		}
		length := bodyLength(lines[i+1:])
		if length < 0 {
			return nil, fmt.Errorf("%d: #for has no #end", lines[i].number)
		}
		unrolled, err := unroll(loop, lines[i+1:i+1+length])
		if err != nil {
			return nil, fmt.Errorf("%d: %w", lines[i].number, err)
		}
		if unrolled, err = expand(unrolled); err != nil {
			return nil, err
		}
		out = append(out, unrolled...)
		i += length + 1
	}
	return out, nil
}

// bodyLength counts the lines before the #end of a loop, or returns -1.
func bodyLength(lines []line) int {
	depth := 0
	for i, l := range lines {
		if strings.HasPrefix(l.text, "#for ") {
			depth++
		} else if l.text == "#end" {
			if depth--; depth < 0 {
				return i
			}
		}
	}
	return -1
}

// unroll repeats a body for each row of "A B in a1, b1; a2, b2".
func unroll(loop string, body []line) ([]line, error) {
	left, rows, ok := strings.Cut(loop, " in ")
	if !ok {
		return nil, fmt.Errorf("#for needs variables, the word in, and rows")
	}
	variables := strings.Fields(left)
	var out []line
	for row := range strings.SplitSeq(rows, ";") {
		values := strings.Split(row, ",")
		if len(values) != len(variables) {
			return nil, fmt.Errorf("the row %q does not have %d values", row, len(variables))
		}
		var pairs []string
		for i, variable := range variables {
			pairs = append(pairs, "$"+variable, strings.TrimSpace(values[i]))
		}
		replacer := strings.NewReplacer(pairs...)
		for _, l := range body {
			out = append(out, line{l.number, replacer.Replace(l.text)})
		}
	}
	return out, nil
}

var choice = regexp.MustCompile(`\$\(([^()]*)\)`)

// choices repeats a line for each word of each $(a b c) or $(a a, b, c).
func choices(text string) []string {
	at := choice.FindStringSubmatchIndex(text)
	if at == nil {
		return []string{text}
	}
	list := text[at[2]:at[3]]
	words := strings.Fields(list)
	if strings.Contains(list, ",") {
		words = strings.Split(list, ",")
	}
	var out []string
	for _, word := range words {
		out = append(out, choices(text[:at[0]]+strings.TrimSpace(word)+text[at[1]:])...)
	}
	return out
}
