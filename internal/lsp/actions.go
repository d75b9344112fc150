package lsp

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/report/finding"
	"github.com/hpcvet/hpcvet/internal/report/fix"
	"github.com/hpcvet/hpcvet/internal/report/suppress"
)

const (
	quickFix protocol.CodeActionKind = "quickfix"
	fixAll   protocol.CodeActionKind = "source.fixAll.hpcvet"
)

// actions offers the fixes of the findings on the chosen lines, then the
// comments that would ignore them. All safe fixes at once come only on request.
func (w *workspace) actions(params *protocol.CodeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	d := w.documents[pathOf(params.TextDocument.URI)]
	if d == nil {
		return actions, nil
	}
	asked := func(kind protocol.CodeActionKind) bool {
		return slices.ContainsFunc(params.Context.Only, func(only protocol.CodeActionKind) bool {
			return kind == only || strings.HasPrefix(string(kind), string(only)+".")
		})
	}
	texts, findings := w.texts(), w.reports[d.path].findings
	if plan := fix.Choose(findings, false); asked(fixAll) && len(plan.Edits) > 0 {
		edits := slices.Concat(slices.Collect(maps.Values(plan.Edits))...)
		actions = append(actions, protocol.CodeAction{Title: "Apply all of hpcvet's safe fixes", Kind: new(fixAll), Edit: texts.edit(edits)})
	}
	if len(params.Context.Only) > 0 && !asked(quickFix) {
		return actions, nil
	}
	var ignores []protocol.CodeAction
	for _, f := range findings {
		if line := uint32(f.Line - 1); line < params.Range.Start.Line || line > params.Range.End.Line {
			continue
		}
		action := func(title string, edits ...finding.Edit) protocol.CodeAction {
			return protocol.CodeAction{Title: title, Kind: new(quickFix), Diagnostics: []protocol.Diagnostic{texts.diagnostic(f)}, Edit: texts.edit(edits)}
		}
		for _, offered := range f.Fixes {
			a := action(offered.Title, offered.Edits...)
			a.IsPreferred = new(offered.Safe)
			actions = append(actions, a)
		}
		if f.Check == "" || f.Check == suppress.Check {
			continue
		}
		ignore := action("Ignore "+f.Check+" on this line", ignoreComment(d, f))
		if !slices.ContainsFunc(ignores, func(other protocol.CodeAction) bool {
			return other.Title == ignore.Title && other.Diagnostics[0].Range.Start.Line == uint32(f.Line-1)
		}) {
			ignores = append(ignores, ignore)
		}
	}
	return append(actions, ignores...), nil
}

// ignoreComment returns the edit that adds a comment above a finding's line.
func ignoreComment(d *document, f finding.Finding) finding.Edit {
	line := d.firstJoinedLine(f.Line - 1)
	start, end := d.line(line)
	indent := d.text[start : end-len(bytes.TrimLeft(d.text[start:end], " \t"))]
	opening := string(indent) + "//"
	if d.isFortran() {
		// In column 6 of fixed form, it would continue a statement.
		if opening = string(indent) + "!"; len(indent) == 5 {
			opening = "!"
		}
	}
	return finding.Edit{
		Position: front.Position{Path: d.path, Line: line + 1, Column: 1},
		Text:     opening + " hpcvet:ignore " + f.Check + "\n",
	}
}

func (t texts) edit(edits []finding.Edit) *protocol.WorkspaceEdit {
	changes := map[uri.URI][]protocol.TextEdit{}
	for _, edit := range edits {
		d := t.of(edit.Path)
		changes[d.uri] = append(changes[d.uri], protocol.TextEdit{
			Range:   d.span(edit.Position, edit.Length, t.columns),
			NewText: strings.ReplaceAll(edit.Text, "\n", d.lineEnd()),
		})
	}
	return &protocol.WorkspaceEdit{Changes: changes}
}
