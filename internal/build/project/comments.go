package project

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/suppress"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// comments reads the comments that ignore a run's findings, in the files that are asked for.
type comments struct {
	sources *textfile.Set
	checked []string
	taken   map[checkLine]bool // has a finding
	files   map[string]*suppress.File
	err     error // of the first checked file that could not be read
}

type checkLine struct {
	check, path string
	line        int
}

func newComments(findings []finding.Finding, checked []string, sources *textfile.Set) *comments {
	c := &comments{sources: sources, checked: checked, taken: map[checkLine]bool{}, files: map[string]*suppress.File{}}
	for _, f := range findings {
		c.taken[checkLine{f.Check, f.Path, f.Line}] = true
	}
	return c
}

func (c *comments) in(path string) *suppress.File {
	if c.files[path] == nil {
		text, err := c.sources.Peek(path)
		c.files[path] = suppress.Parse(path, text)
		// A #line directive can name a file that is not here.
		if err != nil && c.err == nil && slices.Contains(c.checked, path) {
			c.err = fmt.Errorf("cannot look for comments that ignore findings: %w", err)
		}
	}
	return c.files[path]
}

// ignore asks at every place of a finding, so that each comment on it counts as used.
func (c *comments) ignore(f finding.Finding) bool {
	ignored := c.in(f.Path).Covers(f.Check, f.Line)
	if at, ok := f.Cause(); ok && c.in(at.Path).Covers(f.Check, at.Line) {
		ignored = true
	}
	for _, at := range f.OtherPlaces() {
		// A comment beside another finding of the check was written for that one.
		if !c.taken[checkLine{f.Check, at.Path, at.Line}] && c.in(at.Path).SinglesOut(f.Check, at.Line) {
			ignored = true
		}
	}
	return ignored
}
