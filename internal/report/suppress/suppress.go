// Package suppress reads the comments that switch findings off.
package suppress

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Check is the name under which faults in the comments themselves are reported.
const Check = "suppression"

// File is the suppressions of one file.
type File struct {
	rules []*rule
	// Faults reports the comments that could not be understood.
	Faults []finding.Finding
}

// rule switches one check, or those that fit a pattern, off on a range of lines.
type rule struct {
	at          front.Position
	pattern     string
	first, last int
	wide        bool // for a region or a file
	shared      bool // written as NOLINT, which other tools read too
	used        bool
}

const (
	ownMarker    = "hpcvet:ignore"
	sharedMarker = "NOLINT"
	openEnd      = math.MaxInt
)

// Parse reads the suppressions in the text of the file at path.
func Parse(path string, text []byte) *File {
	p := &parser{File: &File{}}
	if !bytes.Contains(text, []byte(ownMarker)) && !bytes.Contains(text, []byte(sharedMarker)) {
		return p.File
	}
	if isFortran(path, text) {
		p.layout = scanFortran(path, text)
	} else {
		p.layout = scan(text)
	}
	for _, c := range p.comments {
		for _, marker := range []string{ownMarker, sharedMarker} {
			if i := strings.Index(c.text, marker); i >= 0 {
				p.at = p.position(path, c.offset+i)
				p.read(marker, c.text[i+len(marker):])
			}
		}
	}
	for _, region := range p.open {
		if p.at = region[0].at; !region[0].shared {
			p.fault("this %s-begin has no %[1]s-end, so it ignores nothing", ownMarker)
		}
	}
	return p.File
}

type parser struct {
	*File
	layout
	at   front.Position // of the marker being read
	open [][]*rule      // the regions that have begun, innermost last
}

func (p *parser) fault(format string, args ...any) {
	p.Faults = append(p.Faults, warning(p.at, format, args...))
}

func warning(at front.Position, format string, args ...any) finding.Finding {
	return finding.Finding{Position: at, Level: finding.Warning, Check: Check, Message: fmt.Sprintf(format, args...)}
}

// read reads the text that follows a marker.
func (p *parser) read(marker, text string) {
	shared := marker == sharedMarker
	form, patterns := splitOwn(text)
	if shared {
		form, patterns = splitShared(text)
	}
	var rules []*rule
	for _, pattern := range patterns {
		rules = append(rules, &rule{at: p.at, pattern: pattern, shared: shared, wide: form != "" && form != "NEXTLINE"})
	}
	cover := func(rules []*rule, first, last int) {
		for _, r := range rules {
			r.first, r.last = first, last
		}
		p.rules = append(p.rules, rules...)
	}
	switch {
	case form == "-end" || form == "END" && len(rules) > 0:
		for i, region := range slices.Backward(p.open) {
			if region[0].shared == shared {
				cover(region, region[0].at.Line, p.at.Line)
				p.open = slices.Delete(p.open, i, i+1)
				return
			}
		}
		if !shared {
			p.fault("this %s-end has no %[1]s-begin", ownMarker)
		}
	case len(rules) == 0:
		// A bare NOLINT was written for another tool.
		if !shared {
			p.fault("%s must name a check, as in '%[1]s CHECK reason'", ownMarker+form)
		}
	case form == "-begin" || form == "BEGIN":
		p.open = append(p.open, rules)
	case form == "-file":
		cover(rules, 1, openEnd)
	case form == "NEXTLINE":
		first, last := p.joined(p.at.Line + 1)
		cover(rules, first, last)
	case form == "" && shared:
		first, last := p.joined(p.at.Line)
		cover(rules, first, last)
	case form == "":
		first, last := p.joined(p.nextCode(p.at.Line))
		cover(rules, first, last)
	case !shared:
		p.fault("there is no %s%s; the forms are %[1]s, %[1]s-begin, %[1]s-end and %[1]s-file", ownMarker, form)
	}
}

// splitOwn splits "-begin a,b reason" into "-begin" and the names a and b.
func splitOwn(text string) (form string, patterns []string) {
	words := strings.Fields(strings.ReplaceAll(text, ", ", ","))
	if len(words) > 0 && strings.HasPrefix(text, words[0][:1]) {
		form, words = words[0], words[1:]
	}
	if len(words) > 0 {
		patterns = strings.FieldsFunc(strings.TrimRight(words[0], ":"), func(r rune) bool { return r == ',' })
	}
	return form, patterns
}

// splitShared splits "BEGIN(a, b) reason" into "BEGIN" and the names a and b.
func splitShared(text string) (form string, patterns []string) {
	form, list, _ := strings.Cut(text, "(")
	list, _, closed := strings.Cut(list, ")")
	if !closed {
		return form, nil
	}
	for name := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		patterns = append(patterns, strings.TrimPrefix(name, "hpcvet-"))
	}
	return form, patterns
}

// Covers reports whether a comment switches the check off on a line, and
// remembers that the comment is used.
func (f *File) Covers(check string, line int) bool { return f.covers(check, line, true) }

// SinglesOut is Covers without the comments for a region or a file.
func (f *File) SinglesOut(check string, line int) bool { return f.covers(check, line, false) }

func (f *File) covers(check string, line int, widely bool) bool {
	covered := false
	for _, r := range f.rules {
		if r.first <= line && line <= r.last && (widely || !r.wide) && config.Match(r.pattern, check) {
			r.used, covered = true, true
		}
	}
	return covered
}

// Misnamed reports the comments of our own form that name none of the checks.
func (f *File) Misnamed(checks []string) []finding.Finding {
	var findings []finding.Finding
	for _, r := range f.rules {
		if err := config.CheckPattern(r.pattern, checks); err != nil && !r.shared {
			findings = append(findings, warning(r.at, "%v", err))
		}
	}
	return findings
}

// Unused reports the comments that name a check that ran, and covered nothing.
func (f *File) Unused(ran []string) []finding.Finding {
	var findings []finding.Finding
	for _, r := range f.rules {
		forOthers := r.shared && r.pattern == "*"
		if !r.used && !forOthers && config.CheckPattern(r.pattern, ran) == nil {
			findings = append(findings, warning(r.at, "%s finds nothing here, so it need not be ignored", r.pattern))
		}
	}
	return findings
}
