package lsp

import (
	"cmp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/grammar"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// completion gathers the words that may stand at the cursor.
type completion struct {
	draft
	place
	replaced protocol.Range
	items    []protocol.CompletionItem
}

// place is what the parser knows about where a directive stands.
type place struct {
	known     bool
	options   front.Options
	placement front.Placement
	// parent is the innermost leaf of the construct around it, and leaves all that enclose it.
	parent string
	leaves []string
}

func (w *workspace) complete(params *protocol.CompletionParams) (any, error) {
	c := completion{items: []protocol.CompletionItem{}}
	d := w.documents[pathOf(params.TextDocument.URI)]
	if d == nil {
		return c.items, nil
	}
	cursor := d.offset(params.Position, w.server.columns)
	start, _ := d.wordAt(cursor)
	var ok bool
	if c.draft, ok = draftAt(d, start); !ok {
		return c.items, nil
	}
	c.replaced = protocol.Range{Start: d.position(start, w.server.columns), End: d.position(cursor, w.server.columns)}
	c.place = w.placeOf(d, start, c.spec.Model)
	leaves, clauses := c.name()
	switch {
	case c.depth == 1 && len(clauses) > 0:
		c.addArguments(c.spec.Clause(clauses[len(clauses)-1], strings.Join(leaves, " ")))
	case c.depth == 1 && len(leaves) == 1:
		c.addArguments(c.spec.Directive(leaves[0]).Arg)
	case c.depth == 0:
		if c.named == len(c.words) {
			c.addDirectives()
		}
		c.addClauses(leaves, clauses)
	}
	return c.items, nil
}

// placeOf finds the directive that starts on the logical line of an offset.
func (w *workspace) placeOf(d *document, offset int, model front.Model) (p place) {
	first, _ := d.line(d.firstJoinedLine(d.lineOf(offset)))
	if h := w.homes[d.path]; h != nil {
		p.options = h.request.Flags.Options
	}
	if p.options.Directives = model; d.isFortran() {
		p.options.Language = front.Fortran
	}
	w.inspect(d, func(u *unit.Reading) {
		for _, directive := range u.Directives {
			at := u.Locate(directive.Pos()).Spelling
			if p.known || directive.Model != model || at.Path != d.path || at.Offset < first || at.Offset > offset {
				continue
			}
			p.known, p.options, p.placement = true, u.Options, directive.Placement
			f, _ := directive.Parent.(*front.Func)
			if f == nil {
				continue
			}
			for r := range regions.Of(u).At(f, directive.Pos()).Outward() {
				for _, leaf := range slices.Backward(r.Directive.Leaves) {
					p.leaves = append(p.leaves, leaf)
				}
			}
			if len(p.leaves) > 0 {
				p.parent = p.leaves[0]
			}
		}
	}, regions.Analyzer)
	return p
}

// add offers a word, unless the version or compiler lacks it.
func (c *completion) add(word, what string, life front.Life) {
	word = grammar.Spell(word, c.options.Language)
	version := front.Version(c.options.Version())
	otherVendor := life.Vendor != "" && life.Vendor != c.options.Compiler
	otherVersion := version != 0 && (version < life.Since || life.Removed != 0 && life.Removed <= version)
	if otherVendor || otherVersion || slices.ContainsFunc(c.items, func(item protocol.CompletionItem) bool { return item.Label == word }) {
		return
	}
	item := protocol.CompletionItem{Label: word, Kind: protocol.CompletionItemKindKeyword,
		TextEdit: &protocol.TextEdit{Range: c.replaced, NewText: word}}
	if life.Since != 0 {
		what += ", since " + c.spec.Model.String() + " " + life.Since.String()
	}
	if life.Deprecated != 0 && (version == 0 || life.Deprecated <= version) {
		item.Tags = []protocol.CompletionItemTag{protocol.CompletionItemTagDeprecated}
		what += ", deprecated in " + life.Deprecated.String()
	}
	item.Detail = protocol.NewOptional(what)
	c.items = append(c.items, item)
}

// addDirectives offers the rest of each name that starts with the words so far.
func (c *completion) addDirectives() {
	typed := ""
	for _, word := range c.words {
		typed += word + " "
	}
	offer := func(name string, life front.Life) {
		words := strings.Fields(name)
		leaves, _ := draft{spec: c.spec, words: words, named: len(words)}.name()
		if rest, ok := strings.CutPrefix(name, typed); ok && len(leaves) > 0 && c.spec.Directive(leaves[len(leaves)-1]).In.Has(c.options.Language) && c.allows(c.spec.Directive(leaves[0])) {
			c.add(rest, "directive", life)
		}
	}
	for _, leaf := range c.spec.Directives {
		offer(leaf.Name, leaf.Life)
	}
	for _, compound := range c.spec.Compounds {
		offer(compound.Name, compound.Life)
	}
}

// allows reports whether a directive that starts with a leaf can stand here. It
// leaves the finer rules, which depend on clauses, to the checks.
func (p place) allows(leaf *grammar.DirectiveSpec) bool {
	name, executable := leaf.Name, leaf.Association < front.Declarative
	inside := func(leaves ...string) bool {
		return slices.ContainsFunc(p.leaves, func(outer string) bool { return slices.Contains(leaves, outer) })
	}
	is := func(names ...string) bool { return slices.Contains(names, name) }
	switch {
	case !p.known || is("metadirective", "nothing", "error"):
		return true
	case p.options.Language == front.Fortran && !executable:
		return true // which statement comes next decides
	case p.placement >= front.InClass:
		return !executable
	case is("requires", "assumes", "begin assumes", "end assumes", "begin declare target", "end declare target"),
		p.placement != front.InBlock && leaf.Association != front.OnBlock && leaf.Association != front.OnLoop:
		return false
	case !executable:
		return true
	case p.options.Directives == front.OpenACC:
		return !inside("parallel", "serial", "kernels") || is("loop", "atomic", "cache")
	case is("section"):
		return p.parent == "sections" || p.parent == "section"
	case is("scan"):
		return p.parent == "for" || p.parent == "simd"
	case p.parent == "teams":
		return is("distribute", "parallel", "loop", "atomic")
	case p.parent == "simd":
		return is("simd", "atomic", "ordered", "loop")
	case is("teams"):
		return p.parent == "" || p.parent == "target"
	case is("distribute"):
		return p.parent == ""
	case strings.HasPrefix(name, "target"):
		return !inside("target")
	case is("for", "sections", "single", "scope", "barrier"):
		return !slices.Contains([]string{"for", "sections", "section", "single", "task", "taskloop", "critical", "ordered", "master", "masked"}, p.parent)
	}
	return true
}

// addClauses offers the clauses that the directive takes, and that those written allow.
func (c *completion) addClauses(leaves, written []string) {
	name := strings.Join(leaves, " ")
	has := map[string]bool{}
	afterDeviceType := false
	for _, word := range written {
		clause := c.spec.Clause(word, name)
		if clause == nil || c.spec.Takes(leaves, clause.Name) == nil {
			return // what follows an unknown word is anyone's guess
		}
		if c.spec.Model == front.OpenACC && clause.Name == "device_type" && clause.PerDevice {
			has, afterDeviceType = map[string]bool{}, true
		}
		has[clause.Name] = true
	}
	excluded := func(clause string) bool {
		return slices.ContainsFunc(leaves, func(leaf string) bool {
			return slices.ContainsFunc(c.spec.Directive(leaf).Exclusive, func(set []string) bool {
				return slices.Contains(set, clause) && slices.ContainsFunc(set, func(other string) bool { return other != clause && has[other] })
			})
		})
	}
	for _, leaf := range leaves {
		for _, word := range c.spec.Directive(leaf).Clauses {
			entry, clause := c.spec.Takes(leaves, word.Name), c.spec.Clause(word.Name, name)
			if entry == nil || clause == nil || excluded(clause.Name) {
				continue
			}
			// A compound directive may have an if for each leaf.
			repeated := clause.Unique && has[clause.Name] && (clause.Name != "if" || len(leaves) == 1)
			if repeated || afterDeviceType && !clause.PerDevice {
				continue
			}
			life := clause.Life
			life.Since, life.Vendor = max(life.Since, entry.Since), cmp.Or(entry.Vendor, life.Vendor)
			life.Deprecated, life.Removed = cmp.Or(entry.Deprecated, life.Deprecated), cmp.Or(entry.Removed, life.Removed)
			c.add(word.Name, "clause", life)
		}
	}
}

// addArguments offers the keywords and modifiers inside a clause's parentheses.
func (c *completion) addArguments(clause *grammar.ClauseSpec) {
	if clause == nil {
		return
	}
	written := strings.FieldsFunc(c.argument, func(r rune) bool { return r > 0x7F || !isWordByte(byte(r)) })
	taken := func(word grammar.Word) bool {
		return slices.ContainsFunc(written, func(name string) bool {
			other := clause.Modifier(name)
			return name == word.Name || other != nil && word.Group != "" && other.Group == word.Group
		})
	}
	hasKeyword := slices.ContainsFunc(written, func(name string) bool { return grammar.FindWord(clause.Keywords, name) != nil })
	afterColon := strings.Contains(strings.ReplaceAll(c.argument, "::", ""), ":")
	if strings.Count(c.argument, "[") > strings.Count(c.argument, "]") {
		return
	}
	modifiers := clause.Before
	if afterColon {
		modifiers = clause.After
	} else if hasKeyword {
		modifiers = nil
	}
	for _, word := range grammar.WordsIn(modifiers, c.options.Language) {
		if !taken(word) {
			c.add(word.Name, "modifier", word.Life)
		}
	}
	for _, word := range grammar.WordsIn(clause.Keywords, c.options.Language) {
		if !hasKeyword {
			c.add(word.Name, "argument", word.Life)
		}
	}
	if strings.HasSuffix(clause.Name, "reduction") && !afterColon {
		operators := []string{"+", "*", "min", "max", "&", "|", "^", "&&", "||"}
		if c.options.Language == front.Fortran {
			operators = append(operators[:4], "iand", "ior", "ieor", ".and.", ".or.", ".eqv.", ".neqv.")
		}
		for _, operator := range operators {
			c.add(operator, "operator", front.Life{})
		}
	}
}
