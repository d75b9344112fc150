package pp

import (
	"slices"
	"sort"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// Parallel constructs are recognised here by their spelling alone, so that those
// which never reach the tree can be counted.

// rawConstruct is a construct among a file's lexemes.
type rawConstruct struct {
	kind   front.ConstructKind
	offset int32
}

// opensRegion reports whether the words after "omp" or "acc" begin a parallel region.
func opensRegion(first, second string) bool {
	switch first {
	case "parallel", "teams", "simd", "task", "taskloop", "kernels", "serial":
		return true
	case "target":
		return second != "data" && second != "enter" && second != "exit" && second != "update"
	}
	return false
}

func isSentinel(word string) bool { return word == "omp" || word == "acc" }

// longestSignature bounds, in tokens, the search for the body after __global__.
const longestSignature = 2000

// bodyAfter returns the index of the brace that follows a function's attribute, or 0 if it has no body.
func bodyAfter(at, end int, kind func(int) token.Kind) int {
	for i := at + 1; i < min(end, at+longestSignature); i++ {
		switch kind(i) {
		case token.LBrace:
			return i
		case token.Semicolon, token.RBrace, token.GPUPragma:
			return 0
		}
	}
	return 0
}

func (s *source) rawConstructs() []rawConstruct {
	s.constructOnce.Do(s.findConstructs)
	return s.constructs
}

func (s *source) findConstructs() {
	kindAt := func(i int) token.Kind { return s.lexemes[i].kind }
	loopIsOpen := false // a library's loop is named, and its body has not begun
	for i := 0; i < len(s.lexemes); i++ {
		switch l := s.lexemes[i]; l.kind {
		case token.Semicolon:
			loopIsOpen = false
		case token.DirectiveStart:
			d := &s.directives[l.length]
			if i = int(d.end) - 1; d.kind != pragmaDirective {
				continue
			}
			var words [3]string
			for k, operand := range s.operands(d)[:min(len(words), len(s.operands(d)))] {
				words[k] = s.spell(operand)
			}
			if isSentinel(words[0]) && opensRegion(words[1], words[2]) {
				s.constructs = append(s.constructs, rawConstruct{front.RegionConstruct, l.offset})
			}
		case token.Shl:
			if strings.HasPrefix(s.clean[l.offset:], "<<<") && (i == 0 || !s.spells("operator")(s.lexemes[i-1])) {
				s.constructs = append(s.constructs, rawConstruct{front.LaunchConstruct, l.offset})
			}
		case token.Ident:
			if isLoop := s.spellsLibraryLoop(i); isLoop || !loopIsOpen && s.spellsKernelArgument(i) {
				loopIsOpen = isLoop
				s.constructs = append(s.constructs, rawConstruct{front.LoopConstruct, l.offset})
			}
			if s.spell(l) != "__global__" {
				continue
			}
			if body := bodyAfter(i, len(s.lexemes), kindAt); body > 0 {
				s.constructs = append(s.constructs, rawConstruct{front.KernelConstruct, s.lexemes[body].offset})
			}
		}
	}
	slices.SortStableFunc(s.constructs, func(a, b rawConstruct) int { return int(a.offset - b.offset) })
}

// spellsKernelArgument reports whether a word begins the kernel that a project's own loop is given: par_for(n, KOKKOS_LAMBDA(int i) {...})
func (s *source) spellsKernelArgument(at int) bool {
	word := s.spell(s.lexemes[at])
	return (word == "KOKKOS_LAMBDA" || word == "KOKKOS_CLASS_LAMBDA") && at > 0 && s.lexemes[at-1].kind == token.Comma
}

// spellsLibraryLoop reports whether a word is a loop of Kokkos or RAJA with its namespace before it.
func (s *source) spellsLibraryLoop(at int) bool {
	if at < 2 || s.lexemes[at-1].kind != token.Scope || s.lexemes[at-2].kind != token.Ident {
		return false
	}
	switch s.spell(s.lexemes[at]) {
	case "parallel_for", "parallel_reduce", "parallel_scan":
		return s.spell(s.lexemes[at-2]) == "Kokkos"
	case "forall", "kernel", "kernel_param", "launch":
		return s.spell(s.lexemes[at-2]) == "RAJA"
	}
	return false
}

// RawConstructs lists the constructs of a file that no unit reads, in all its branches.
func (c *Cache) RawConstructs(path, cause string) ([]front.LostConstruct, error) {
	s, err := c.open(path)
	if err != nil || !slices.ContainsFunc([]string{"omp", "acc", "__global__", "<<<", "Kokkos::", "RAJA::"}, func(word string) bool { return strings.Contains(s.clean, word) }) {
		return nil, err
	}
	s.lexOnce.Do(s.lex)
	var lost []front.LostConstruct
	for _, c := range s.rawConstructs() {
		lost = append(lost, front.LostConstruct{Position: s.position(c.offset), Kind: c.kind, Coverage: front.NotChecked, Cause: cause})
	}
	return lost, nil
}

// noteSkipped records the branch that begins at the directive d, which the condition of another may have ruled out.
func (p *preprocessor) noteSkipped(g *group, d, condition *directive) {
	s := p.source
	if !g.recorded || int(d.end) == len(s.lexemes) {
		return
	}
	from, to := s.lexemes[d.end].offset, int32(len(s.clean))
	if d.next != 0 {
		to = s.lexemes[s.directives[d.next].hash].offset
	}
	g.skipped = append(g.skipped, s.clean[from:to])
	if d == condition {
		p.noteTypeChoice(d)
	}
	if d == condition && p.config.Build != nil && p.files[p.file].origin == front.MainFile {
		p.noteProtection(d, s.clean[from:to])
	}
	if d == condition && p.files[p.file].origin == front.MainFile {
		p.noteRuntimeCalls(d, s.clean[from:to])
	}
	if d == condition && p.files[p.file].origin <= front.ProjectHeader {
		p.noteLibrary(d, s.clean[from:to])
	}
	all := s.rawConstructs()
	all = all[sort.Search(len(all), func(i int) bool { return all[i].offset >= from }):]
	if all = all[:sort.Search(len(all), func(i int) bool { return all[i].offset >= to })]; len(all) == 0 {
		return
	}
	if d == condition && slices.ContainsFunc(all, func(c rawConstruct) bool { return c.kind == front.RegionConstruct }) {
		p.noteWantedModel(d)
	}
	coverage, cause := p.whySkipped(d, condition)
	if cause == "" {
		return
	}
	p.steps += len(all)
	for _, c := range all {
		p.Lost = append(p.Lost, front.LostConstruct{Position: p.position(token.Token{File: p.file, Offset: c.offset}), Kind: c.kind, Coverage: coverage, Cause: cause})
	}
	// Without a chosen condition before it, the branch comes after an #else.
	if g.chosenBy != nil || d == condition {
		p.noteFeatures(d, g.chosenBy, p.Lost[len(p.Lost)-len(all)].Position)
	}
}

// whySkipped names the macro that rules a branch out. It gives no cause for #if 0, whose text is a comment.
func (p *preprocessor) whySkipped(d, condition *directive) (front.Coverage, string) {
	if d.next == 0 {
		return front.NotChecked, "an #if that is never closed"
	}
	macro, undefined := "", false
	for _, operand := range p.source.operands(condition) {
		if name := p.source.spell(operand); operand.kind == token.Ident && name != "defined" && !undefined {
			if undefined = p.isOpen(operand); undefined || macro == "" {
				macro = name
			}
		}
	}
	if macro == "" {
		return front.SwitchedOff, ""
	}
	// A build's generated header is where such macros are defined.
	generated := slices.IndexFunc(p.Missing, func(h front.MissingHeader) bool {
		return !h.System || strings.Contains(strings.ToLower(h.Name), "conf")
	})
	if undefined && generated >= 0 {
		return front.NotChecked, "the macro " + macro + ", which the missing " + p.Missing[generated].Written() + " may define"
	}
	return front.SwitchedOff, "the macro " + macro
}

// noteUnclosedComment records the constructs that a comment without an end has swallowed.
func (p *preprocessor) noteUnclosedComment(id int32) {
	s := p.files[id].source
	if s.unclosedComment == 0 || p.files[id].origin > front.ProjectHeader {
		return
	}
	rest := &source{clean: s.clean[s.unclosedComment:]}
	rest.lex()
	for _, c := range rest.rawConstructs() {
		p.Lost = append(p.Lost, front.LostConstruct{Position: s.position(s.unclosedComment + c.offset), Kind: c.kind,
			Coverage: front.NotChecked, Cause: "a comment that is never closed"})
	}
}

// noteOtherModel records the regions of a directive model that this reading passes over.
func (p *preprocessor) noteOtherModel() {
	for _, pragma := range p.Pragmas {
		if pragma.Origin > front.ProjectHeader || len(pragma.Text) < 3 || !isSentinel(pragma.Text[:3]) {
			continue
		}
		words := append(strings.Fields(strings.ReplaceAll(pragma.Text, "(", " ")), "", "")
		if isSentinel(words[0]) && opensRegion(words[1], words[2]) {
			model := map[string]front.Model{"omp": front.OpenMP, "acc": front.OpenACC}[words[0]]
			p.Lost = append(p.Lost, front.LostConstruct{Position: pragma.Position, Kind: front.RegionConstruct,
				Coverage: front.SwitchedOff, Cause: "a build without " + model.String()})
		}
	}
}

// WrittenConstructs lists the constructs among the project's tokens. That of a
// kernel is the brace of its body, and that of a launch its <<<.
func (o *Output) WrittenConstructs() []front.WrittenConstruct {
	var found []front.WrittenConstruct
	tokens := o.Tokens
	add := func(kind front.ConstructKind, at int, library string) {
		if at > 0 && o.Origin(at) <= front.ProjectHeader {
			found = append(found, front.WrittenConstruct{Pos: front.MakePos(at, 0), Kind: kind, Library: library})
		}
	}
	for i := 1; i+2 < len(tokens); i++ {
		switch t := &tokens[i]; t.Kind {
		case token.DirectiveStart:
			if opensRegion(tokens[i+1].Text, tokens[i+2].Text) {
				add(front.RegionConstruct, i, "")
			}
		case token.Shl:
			if tokens[i+1].Kind == token.Less && tokens[i-1].Kind != token.Operator {
				add(front.LaunchConstruct, i, "")
			}
		case token.GPUAttr, token.Ident:
			if t.Text == "__global__" {
				add(front.KernelConstruct, bodyAfter(i, len(tokens), func(i int) token.Kind { return tokens[i].Kind }), "")
			} else if library := o.libraryLoop(i); library != "" {
				add(front.LoopConstruct, i, library)
			}
		}
	}
	return found
}

// libraryLoop names the library whose parallel loop is called at a token, as in
// Kokkos::parallel_for(...), RAJA::forall<P>(...) and queue.parallel_for(...).
func (o *Output) libraryLoop(at int) string {
	var libraries []string
	switch o.Tokens[at].Text {
	case "parallel_for":
		libraries = []string{"Kokkos", "SYCL"}
	case "parallel_reduce", "parallel_scan":
		libraries = []string{"Kokkos"}
	case "parallel_for_work_group", "single_task":
		libraries = []string{"SYCL"}
	case "forall", "kernel", "kernel_param", "launch":
		libraries = []string{"RAJA"}
	default:
		return ""
	}
	before, next := &o.Tokens[at-1], o.Tokens[at+1].Kind
	isDeclared := before.Kind.IsWord() && before.Kind != token.Return && before.Kind != token.Else && before.Kind != token.Template
	if isDeclared || next != token.LParen && next != token.Less {
		return ""
	}
	isMethod := before.Kind == token.Dot || before.Kind == token.Arrow || before.Kind == token.Template
	for _, library := range libraries {
		switch {
		case before.Kind == token.Scope:
			if o.Tokens[at-2].Text == library {
				return library
			}
		case library == "RAJA" && o.Tokens[at].Text != "forall": // too common a name without its namespace
		case isMethod == (library == "SYCL") && o.includesLibrary(library):
			return library
		}
	}
	return ""
}

func (o *Output) includesLibrary(library string) bool {
	if uses, known := o.libraries[library]; known {
		return uses
	}
	lower := strings.ToLower(library)
	names := func(header string) bool { return strings.Contains(strings.ToLower(header), lower) }
	uses := slices.ContainsFunc(o.Tokens, func(t token.Token) bool { return strings.EqualFold(t.Text, library) }) ||
		slices.ContainsFunc(o.ModelHeaders, names) || slices.ContainsFunc(o.Missing, func(h front.MissingHeader) bool { return names(h.Name) })
	if o.libraries == nil {
		o.libraries = map[string]bool{}
	}
	o.libraries[library] = uses
	return uses
}
