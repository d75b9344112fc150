package parse

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
)

// answers is the Source and the Questions of a Fortran reading.
type answers struct {
	source *scan.Output
	files  map[int]*File
}

func (p *parser) finishUnit() {
	u := p.unit
	a := answers{p.source, p.files}
	u.Source, u.Questions, u.Pragmas, u.LeftOut = a, a, p.source.Comments, p.leavesOut
	slices.SortStableFunc(u.Directives, func(a, b *front.Directive) int { return cmp.Compare(a.First, b.First) })
	slices.SortStableFunc(u.Stats.Skipped, func(a, b front.Skip) int { return cmp.Compare(a.Pos, b.Pos) })
	for _, d := range u.Directives {
		u.Stats.Directives++
		u.Stats.MalformedDirectives += int(truth(d.Malformed()))
	}
	for _, g := range p.source.Groups {
		u.IfGroups = append(u.IfGroups, front.IfGroup{Chosen: front.Span{First: p.posOf(g.First), Last: p.posOf(g.End - 1)}, Skipped: g.Skipped})
	}
	if u.Options.Directives != front.NoModel {
		for _, region := range p.source.SwitchedOff {
			for _, start := range ConstructsIn(region, u.Options.Directives) {
				u.Lose(front.RegionConstruct, start, front.SwitchedOff, "a branch that the macros leave out")
			}
		}
	}
}

// ConstructsIn returns where a model's constructs start in lines that a conditional left out.
func ConstructsIn(region scan.Region, model front.Model) (starts []front.Position) {
	sentinel, at := sentinelOf(model)[1:], region.Start
	for line := range strings.Lines(region.File.Text[region.Start:region.End]) {
		text := strings.TrimLeft(line, " \t")
		if len(text) > len(sentinel) && strings.EqualFold(text[1:1+len(sentinel)], sentinel) && beginsRegion(text[1+len(sentinel):]) {
			starts = append(starts, region.File.Position(at+len(line)-len(text)))
		}
		at += len(line)
	}
	return starts
}

func beginsRegion(text string) bool {
	words := strings.Fields(strings.ToLower(text))
	if len(words) == 0 || len(words) > 1 && slices.Contains([]string{"update", "enter", "exit", "data"}, words[1]) {
		return false
	}
	return slices.Contains([]string{"parallel", "kernels", "serial", "target"}, words[0])
}

// find returns the file that holds a position, and the token's number there.
func (a answers) find(pos front.Pos) (*scan.Output, int) {
	if pos.Instance() == 0 {
		return a.source, pos.Token()
	} else if file := a.files[pos.Instance()]; file != nil {
		return file.source, pos.Token() - foreign
	}
	return a.source, 0
}

func (a answers) Locate(pos front.Pos) front.Location {
	source, index := a.find(pos)
	at := source.Locate(index)
	if source != a.source && at.Origin == front.MainFile {
		at.Origin = front.ProjectHeader
	}
	return at
}

func (a answers) Text(n front.Node) string {
	source, first := a.find(n.Pos())
	return source.Text(first, first+n.End().Token()-n.Pos().Token())
}

// Fit returns the text that is to replace some bytes of a directive, continued on new lines where it must be.
func (a answers) Fit(at front.Position, length int, text string) string {
	for _, file := range a.source.Files {
		if file.Path == at.Path {
			return file.Fit(at.Offset, at.Offset+length, text, a.source.Fixed)
		}
	}
	return text
}

func (answers) Eval(e front.Expr) front.Value { return evaluate(e) }

func (answers) Int(e front.Expr) (int64, bool) {
	v := evaluate(e)
	return v.Int, v.Known && !v.IsFloat
}

func (a answers) SizeOf(t *front.Type) (int64, bool) {
	bytes := bytesOf(t)
	switch t.Kind {
	case front.Array:
		size, known := a.SizeOf(t.Elem)
		return size * t.Len, known && t.Len >= 0
	case front.Complex:
		bytes *= 2
	case front.Char:
		length, known := a.Int(t.Fortran.Length)
		return bytes * length, known && bytes != 0
	}
	return bytes, bytes != 0
}

func (answers) Complete(t *front.Type) front.Answer {
	if t = t.Element(); !t.Known() || t.Kind == front.Record && !t.Class.Defined {
		return front.Maybe
	}
	return front.Yes
}

// Fortran has no conversions, special members, access between classes or templates to ask about.

func (answers) Convertible(front.Expr, *front.Type) front.Answer   { return front.Maybe }
func (answers) Conversions(*front.Type) []*front.Func              { return nil }
func (answers) Special(*front.Type, front.Special) front.Choice    { return front.Choice{} }
func (answers) Operator(front.Op, ...*front.Type) front.Choice     { return front.Choice{} }
func (answers) Accessible(_, _ front.Object) front.Answer          { return front.Maybe }
func (answers) Methods(*front.Type, string) []*front.Func          { return nil }
func (answers) Template(*front.Type) (*front.Class, []*front.Type) { return nil, nil }
func (answers) Instantiations(front.Pos) []front.Instantiation     { return nil }
