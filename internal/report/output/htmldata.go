package output

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/fix"
)

// The data of the page. Only its own scripts read it, so it is no format that is kept.
type (
	page struct {
		Project    string            `json:"project"`
		Version    string            `json:"version"`
		Notices    []string          `json:"notices"`
		Files      []*pageFile       `json:"files"`
		Checks     map[string]string `json:"checks"`
		Findings   []pageFinding     `json:"findings"`
		Timelines  []pageTimelineOf  `json:"timelines"`
		Constructs []pageConstruct   `json:"constructs"`

		report *Report
		fileAt map[string]int
		ids    map[string]int
	}
	// pageFile holds only the lines that are shown.
	pageFile struct {
		Name  string         `json:"name"`
		Lines map[int]string `json:"lines"`
	}
	// pagePlace has the column of the text format, and the marked part of the line in the units of JavaScript.
	pagePlace struct {
		File   int `json:"file"`
		Line   int `json:"line"`
		Column int `json:"column,omitempty"`
		From   int `json:"from,omitempty"`
		To     int `json:"to,omitempty"`
	}
	pageFinding struct {
		pagePlace
		ID      string     `json:"id"`
		Level   string     `json:"level"`
		Check   string     `json:"check"`
		Message string     `json:"message"`
		Notes   []pageNote `json:"notes,omitempty"`
		Sides   []pageSide `json:"sides,omitempty"`
		Between *pageRange `json:"between,omitempty"`
		Fixes   []pageFix  `json:"fixes,omitempty"`
	}
	pageRange struct {
		File  int `json:"file"`
		First int `json:"first"`
		Last  int `json:"last"`
	}
	pageNote struct {
		pagePlace
		Message string `json:"message"`
	}
	pageSide struct {
		pagePlace
		Who   string     `json:"who"`
		Does  string     `json:"does"`
		Calls []pageNote `json:"calls,omitempty"`
	}
	pageFix struct {
		Title string `json:"title"`
		Safe  bool   `json:"safe"`
		Diff  string `json:"diff"`
	}
	pageTimelineOf struct {
		pagePlace
		ID      string     `json:"id"`
		Func    string     `json:"func"`
		Array   string     `json:"array"`
		Steps   []pageStep `json:"steps"`
		Omitted int        `json:"omitted,omitempty"`
	}
	pageStep struct {
		pagePlace
		Action    exhibit.Action `json:"action"`
		Subject   string         `json:"subject,omitempty"`
		Host      exhibit.State  `json:"host"`
		Device    exhibit.State  `json:"device"`
		Mark      exhibit.Mark   `json:"mark,omitempty"`
		Sometimes bool           `json:"sometimes,omitempty"`
		Queued    bool           `json:"queued,omitempty"`
		Perhaps   bool           `json:"perhaps,omitempty"`
		Call      *pagePlace     `json:"call,omitempty"`
	}
	pageConstruct struct {
		pagePlace
		ID     string      `json:"id"`
		End    int         `json:"end"`
		Kind   string      `json:"kind"`
		Name   string      `json:"name"`
		State  string      `json:"state"`
		Cause  string      `json:"cause,omitempty"`
		Tables []pageTable `json:"tables,omitempty"`
	}
	pageTable struct {
		Line  int         `json:"line"`
		Title string      `json:"title"`
		Func  string      `json:"func"`
		Rows  [][5]string `json:"rows,omitempty"`
	}
)

const (
	contextLines   = 4
	constructLines = 24
	linesBetween   = 40
	longestLine    = 400 // bytes; generated code has far longer ones
)

func newPage(r *Report) *page {
	p := &page{Project: Plain(filepath.Base(r.Root)), Version: r.Version, Notices: []string{}, Files: []*pageFile{}, Checks: map[string]string{},
		Findings: []pageFinding{}, Timelines: []pageTimelineOf{}, Constructs: []pageConstruct{}, report: r, fileAt: map[string]int{}, ids: map[string]int{}}
	for _, notice := range r.Notices {
		p.Notices = append(p.Notices, Plain(notice))
	}
	for _, failure := range r.Failures {
		p.Notices = append(p.Notices, Plain(r.Name(failure.Path)+" was not checked in full: "+failure.Message))
	}
	docs := map[string]string{}
	for _, check := range r.Checks {
		docs[check.Name] = check.Doc
	}
	for _, f := range r.Findings {
		p.Checks[f.Check] = docs[f.Check]
		p.addFinding(f)
	}
	var tables []exhibit.Table
	var timelines []exhibit.Timeline
	for _, set := range r.Exhibits {
		tables, timelines = append(tables, set.Tables...), append(timelines, set.Timelines...)
	}
	p.addTimelines(timelines)
	slices.SortStableFunc(tables, func(a, b exhibit.Table) int { return comparePlaces(a.Position, b.Position) })
	tables = slices.CompactFunc(tables, func(a, b exhibit.Table) bool { return a.Position == b.Position })
	for _, c := range r.Constructs {
		p.addConstruct(c, tables)
	}
	return p
}

func comparePlaces(a, b front.Position) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

// id names an item by what it says rather than by its line, so that a link outlasts edits elsewhere.
func (p *page) id(words ...string) string {
	id := fmt.Sprintf("%.5x", sha256.Sum256([]byte(strings.Join(words, "\x00"))))
	if p.ids[id]++; p.ids[id] > 1 {
		return fmt.Sprintf("%s-%d", id, p.ids[id])
	}
	return id
}

// place returns a place with length bytes marked, and puts the lines around it on the page.
func (p *page) place(at front.Position, length, before, after int) pagePlace {
	index, known := p.fileAt[at.Path]
	if !known {
		index = len(p.Files)
		p.fileAt[at.Path], p.Files = index, append(p.Files, &pageFile{Plain(p.report.slashName(at.Path)), map[int]string{}})
	}
	lines := p.Files[index].Lines
	for n := max(1, at.Line-before); n <= at.Line+after; n++ {
		if _, known := lines[n]; known {
			continue
		}
		if line := p.report.Sources.Line(at.Path, n); len(line) > longestLine {
			lines[n] = Plain(string(line[:longestLine])) + " …"
		} else if line != nil {
			lines[n] = Plain(string(line))
		}
	}
	place := pagePlace{File: index, Line: at.Line, Column: at.Column}
	line := p.report.Sources.Line(at.Path, at.Line)
	if from := at.Column - 1; length >= 0 && 0 <= from && from < min(len(line), longestLine) {
		if length == 0 {
			length = max(1, bytes.IndexFunc(append(slices.Clip(line[from:]), ' '), endsWord))
		}
		units := func(n int) int { return len(utf16.Encode([]rune(Plain(string(line[:min(n, len(line))]))))) }
		place.From, place.To = units(from), units(from+length)
	}
	return place
}

func endsWord(r rune) bool {
	return r != '_' && r < 0x80 && !('0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z')
}

// line is place for a line by itself, with nothing marked.
func (p *page) line(at front.Position) pagePlace { return p.place(at, -1, 0, 0) }

func (p *page) addFinding(f finding.Finding) {
	near := func(at front.Position, length int) pagePlace {
		return p.place(at, max(length, 0), contextLines, contextLines)
	}
	item := pageFinding{pagePlace: near(f.Position, f.Length), Level: string(f.Level), Check: f.Check, Message: Plain(f.Message),
		ID: p.id(p.report.slashName(f.Path), f.Check, f.Message, string(bytes.TrimSpace(p.report.Sources.Line(f.Path, f.Line))))}
	for _, note := range f.Notes {
		item.Notes = append(item.Notes, pageNote{near(note.Position, 0), Plain(note.Message)})
	}
	for _, side := range f.Sides {
		shown := pageSide{pagePlace: near(side.Position, side.Length), Who: Plain(side.Who), Does: Plain(side.Does)}
		for _, call := range side.Calls {
			shown.Calls = append(shown.Calls, pageNote{p.line(call.Position), Plain(call.Callee)})
		}
		item.Sides = append(item.Sides, shown)
	}
	// A missing barrier belongs between the two accesses.
	if sides := f.Sides; len(sides) == 2 && sides[0].Path == sides[1].Path {
		first, last := min(sides[0].Line, sides[1].Line), max(sides[0].Line, sides[1].Line)
		if last-first <= linesBetween {
			p.place(front.Position{Path: sides[0].Path, Line: first}, -1, 0, last-first)
			item.Between = &pageRange{item.Sides[0].File, first, last}
		}
	}
	for _, offered := range f.Fixes {
		item.Fixes = append(item.Fixes, pageFix{Plain(offered.Title), offered.Safe, p.diff(offered.Edits)})
	}
	p.Findings = append(p.Findings, item)
}

// diff returns the edits as a unified diff, or "" if they no longer fit the files.
func (p *page) diff(edits []finding.Edit) (text string) {
	for len(edits) > 0 {
		path, n := edits[0].Path, 1
		for n < len(edits) && edits[n].Path == path {
			n++
		}
		source, err := p.report.Sources.Text(path)
		if err != nil {
			return ""
		}
		name := Plain(p.report.slashName(path))
		part, err := fix.NearbyDiff(name, source, edits[:n])
		if err != nil {
			return ""
		}
		text, edits = text+PlainLines(strings.ReplaceAll(part, "\r\n", "\n")), edits[n:]
	}
	return text
}

func (p *page) addTimelines(timelines []exhibit.Timeline) {
	slices.SortStableFunc(timelines, func(a, b exhibit.Timeline) int { return comparePlaces(a.Position, b.Position) })
	// The instances of a template and the units that include a header mostly draw the same.
	type array struct {
		at   front.Position
		name string
	}
	alike := func(a, b exhibit.Step) bool {
		a.Call = b.Call
		return a == b
	}
	drawn := map[array][][]exhibit.Step{}
	for _, t := range timelines {
		key := array{t.Position, t.Array}
		if len(t.Steps) == 0 || slices.ContainsFunc(drawn[key], func(steps []exhibit.Step) bool { return slices.EqualFunc(steps, t.Steps, alike) }) {
			continue
		}
		drawn[key] = append(drawn[key], t.Steps)
		item := pageTimelineOf{pagePlace: p.line(t.Position), ID: p.id(p.report.slashName(t.Path), t.Func, t.Array),
			Func: Plain(t.Func), Array: Plain(t.Array), Omitted: t.Omitted}
		for _, s := range t.Steps {
			step := pageStep{p.line(s.Position), s.Action, Plain(s.Subject), s.Host, s.Device, s.Mark, s.Sometimes, s.Queued, s.Perhaps, nil}
			if s.Call.Path != "" {
				step.Call = new(p.line(s.Call))
			}
			item.Steps = append(item.Steps, step)
		}
		p.Timelines = append(p.Timelines, item)
	}
}

// addConstruct gives a construct its table, and a region those of the regions in it too. The tables are sorted.
func (p *page) addConstruct(c coverage.Construct, tables []exhibit.Table) {
	end := max(c.EndLine, c.Line)
	item := pageConstruct{pagePlace: p.place(c.Position, -1, 2, min(end-c.Line, constructLines)), End: end,
		ID: p.id(p.report.slashName(c.Path), string(c.Kind), c.Name), Kind: string(c.Kind), Name: Plain(c.Name), State: c.Coverage.String(), Cause: Plain(c.Cause)}
	first, _ := slices.BinarySearchFunc(tables, c.Position, func(t exhibit.Table, at front.Position) int { return comparePlaces(t.Position, at) })
	for _, t := range tables[first:] {
		if t.Path != c.Path || t.Line > end || c.Kind != front.RegionConstruct && t.Position != c.Position {
			break
		}
		table := pageTable{Line: t.Line, Title: Plain(t.Title), Func: Plain(t.Func)}
		for _, row := range t.Rows {
			table.Rows = append(table.Rows, [...]string{Plain(row.Name), Plain(row.Sharing), Plain(row.Mapping), Plain(row.Use), Plain(row.Reason)})
		}
		item.Tables = append(item.Tables, table)
	}
	p.Constructs = append(p.Constructs, item)
}
