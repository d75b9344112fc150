package lsp

import (
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/scopes"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/sharing"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// hover tells a variable's sharing, mapping or memory, or a function's
// execution space, and why. It is silent about all else, which other servers tell.
func (w *workspace) hover(params *protocol.HoverParams) (any, error) {
	d := w.documents[pathOf(params.TextDocument.URI)]
	if d == nil {
		return nil, nil
	}
	start, end := d.wordAt(d.offset(params.Position, w.server.columns))
	if start == end {
		return nil, nil
	}
	const mostParagraphs = 8 // each instance of a template may add its own
	var paragraphs []string
	w.inspect(d, func(u *unit.Reading) {
		for _, m := range mentions(u, d.path, start, string(d.text[start:end])) {
			for _, text := range m.describe(u) {
				if !slices.Contains(paragraphs, text) && len(paragraphs) < mostParagraphs {
					paragraphs = append(paragraphs, text)
				}
			}
		}
	}, append(slices.Clip(scopes.Requires), targets.Analyzer)...)
	if len(paragraphs) == 0 {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.Join(paragraphs, "\n\n")},
		Range:    &protocol.Range{Start: d.position(start, w.server.columns), End: d.position(end, w.server.columns)},
	}, nil
}

// mention is a name at the cursor.
type mention struct {
	object front.Object
	pos    front.Pos
	in     *front.Func      // nil outside a body
	item   *front.Directive // whose clause lists it, if any
}

// mentions finds the names that are spelled at an offset of a file.
func mentions(u *unit.Reading, path string, offset int, name string) []mention {
	var found []mention
	var in *front.Func
	var listing *front.Directive
	consider := func(object front.Object, pos front.Pos) {
		if object == nil || object.Declared().Name != name && u.Options.Language != front.Fortran {
			return
		}
		if at := u.Locate(pos).Spelling; at.Offset == offset && at.Path == path {
			found = append(found, mention{object, pos, in, nil})
			if listing != nil && listing.Header.Contains(pos) && isListed(listing, object) {
				found[len(found)-1].item = listing
			}
		}
	}
	for _, v := range u.Vars {
		consider(v, v.Pos)
	}
	for _, in = range u.Funcs {
		for _, decl := range in.Decls {
			consider(in, decl.Name)
		}
		front.InspectFunc(in, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Directive:
				listing = n
			case *front.Call:
				if n.Func != nil && n.Fun != nil {
					consider(n.Func, n.Fun.Pos())
					consider(n.Func, n.Fun.End())
				}
			case *front.Ident:
				consider(n.Object, n.End())
			case *front.Member:
				consider(n.Object, n.NamePos)
			case *front.DeclStmt:
				for _, v := range n.Vars {
					consider(v, v.Pos)
				}
			}
			return true
		})
	}
	return found
}

func isListed(d *front.Directive, object front.Object) bool {
	return slices.ContainsFunc(d.Clauses, func(c *front.Clause) bool {
		return slices.ContainsFunc(c.Items, func(item front.Expr) bool { return front.Object(sharing.Base(item)) == object })
	})
}

func (m mention) describe(u *unit.Reading) []string {
	switch object := m.object.(type) {
	case *front.Func:
		return describeFunc(u, object)
	case *front.Var:
		if object.Memory > front.UnknownMemory {
			return []string{fmt.Sprintf("%s lives in **%s** memory, as it is declared.", code(object.Name), strings.Trim(spaces.MemoryName(object.Memory), "_"))}
		}
		return m.describeSharing(u, object)
	}
	return nil
}

func (m mention) describeSharing(u *unit.Reading, v *front.Var) []string {
	if m.in == nil || u.Options.Directives == front.NoModel {
		return nil
	}
	tree := regions.Of(u)
	region := tree.At(m.in, m.pos)
	if m.item != nil {
		region = tree.Region(m.item)
	} else if region == nil {
		region = tree.Around(m.in)
	}
	if region == nil {
		return describeDeclarations(u, v)
	}
	describe := func(r *regions.Region) string {
		row := scopes.Describe(u, r, v)
		text := fmt.Sprintf("%s is **%s** in %s on line %d", code(v.Name), plain(row.Sharing), code(r.Directive.Name), u.Locate(r.Directive.Pos()).Line)
		if row.Mapping != "" {
			text += ", with the mapping **" + plain(row.Mapping) + "**"
		}
		if row.Reason != "" {
			text += " (" + plain(row.Reason) + ")"
		}
		return text + "."
	}
	// A critical section and its like decide nothing: tell the construct that does.
	if decided := sharing.Of(u).In(region, v); decided.Region != nil && !decided.Local {
		region = decided.Region
	}
	lines := []string{describe(region)}
	for r := range region.Parent.Outward() {
		if sharing.Offloads(r.Directive) && !r.Directive.Contains(v.Pos) {
			return append(lines, describe(r))
		}
	}
	return lines
}

func describeDeclarations(u *unit.Reading, object front.Object) (lines []string) {
	for _, d := range sharing.Of(u).Declarations(object) {
		lines = append(lines, fmt.Sprintf("%s is covered by %s on line %d.",
			code(object.Declared().Name), code(d.Directive.Name), u.Locate(d.Directive.Pos()).Line))
	}
	return lines
}

func describeFunc(u *unit.Reading, f *front.Func) []string {
	info := targets.Of(u)
	if info == nil {
		return describeDeclarations(u, f)
	}
	lines := []string{fmt.Sprintf("%s has the execution space **%s**: %s.", code(f.Name), f.Space, plain(spaces.Reason(f)))}
	if chain := info.Chain(f, front.DeviceSide); len(chain) > 0 && f.Space != front.Kernel {
		var steps []string
		for _, use := range slices.Backward(chain) {
			if use.From != nil {
				steps = append(steps, code(use.From.QualifiedName()))
			} else {
				steps = append(steps, code(use.Global.Name))
			}
		}
		lines = append(lines, "The device needs it through "+strings.Join(append(steps, code(f.QualifiedName())), " → ")+".")
	}
	return lines
}

func code(text string) string { return "`" + strings.ReplaceAll(text, "`", "'") + "`" }

// plain keeps Markdown from reading __device__ or a[i]*b as formatting.
func plain(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strings.ContainsRune("\\`*_[]<>&", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
