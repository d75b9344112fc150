package front

import (
	"fmt"
	"slices"
)

// Spec is the grammar of a directive model in all its versions. The parser,
// the checks, the manual and editor completion read it. It must not be changed.
type Spec struct {
	Model    Model
	Releases []Version // oldest first
	// Directives holds the leaves; a compound name is a chain of them.
	Directives []DirectiveSpec
	// Compounds lists the compound names of the versions before OpenCompounds,
	// from which on any chain is one.
	Compounds     []Word
	OpenCompounds Version
	Clauses       []ClauseSpec
	// Selectors holds the sets of a context selector, with their selectors as Keywords.
	Selectors []ClauseSpec
}

// SpecOf returns the table of OpenACC, or else that of OpenMP.
func SpecOf(model Model) *Spec {
	if model == OpenACC {
		return &openACC
	}
	return &openMP
}

// Version is ten times the number of a specification's version.
type Version uint8

func (v Version) String() string { return fmt.Sprintf("%d.%d", v/10, v%10) }

// Life says which versions have a thing. A zero Since stands for the first
// version of whatever holds the thing.
type Life struct {
	Since, Deprecated, Removed Version
	// Instead is what takes its place once it is deprecated.
	Instead string
	// Vendor is set for what no version has, but this compiler takes.
	Vendor Compiler
}

// Word is a modifier, a keyword argument, or an entry in a list of names.
type Word struct {
	Name string
	Life
	// Group is shared by modifiers of which a clause takes only one.
	Group string
	// Form is that of the modifier's own argument.
	Form  Form
	Value Demand
}

// Form is the shape of what stands in a clause's parentheses, modifiers aside.
type Form uint8

const (
	NoArgument  Form = iota
	Flag             // nothing, or from OpenMP 6.0 a condition
	OneExpr          // in Args
	ExprList         // in Args
	ItemList         // in Items
	OneItem          // in Items
	NameList         // in Items: names without subscripts
	OneKeyword       // in Keyword
	KeywordExpr      // a Keyword, then perhaps a comma and one of Args
	Irregular        // a grammar of its own
)

// Demand is what is asked of an expression.
type Demand uint8

const (
	NeedCondition   Demand = 1 << iota // it can be tested
	NeedInteger                        // it is or converts to an integer
	NeedNonNegative                    // and is not below 0
	NeedPositive                       // and is not below 1
	NeedConstant                       // it is known at compile time
	NeedString

	nonNegative      = NeedInteger | NeedNonNegative
	positive         = NeedInteger | NeedPositive
	positiveConstant = positive | NeedConstant
)

// DirectiveSpec describes a directive that is not compound.
type DirectiveSpec struct {
	Name string
	Life
	Association Association
	Arg         *ClauseSpec // its own argument, if it has one
	Clauses     []Word      // the clauses it takes, and since when
	Exclusive   [][]string  // sets of clauses of which it takes only one
	Required    []string    // it needs one of these
	Next        []string    // the leaves that may follow it in a compound name
}

// ClauseSpec describes a clause.
type ClauseSpec struct {
	Name string
	Life
	On       []string // if set, it has this meaning on these directives only
	Aliases  []Word
	Form     Form
	Optional bool // the parentheses may be left out
	Value    Demand
	Unique   bool // at most once; in OpenACC, once for each device type
	// PerDevice is set if it may follow OpenACC's device_type.
	PerDevice bool
	Keywords  []Word
	// Before and After are the modifiers before and after a colon. Short names
	// the one that may be written as a bare expression.
	Before, After []Word
	Short         string
}

// Latest returns the newest version.
func (s *Spec) Latest() Version { return s.Releases[len(s.Releases)-1] }

// Directive returns the leaf with the name, or nil.
func (s *Spec) Directive(name string) *DirectiveSpec {
	for i := range s.Directives {
		if s.Directives[i].Name == name {
			return &s.Directives[i]
		}
	}
	return nil
}

// Clause returns the meaning that a clause's name or alias has on a directive, or nil.
func (s *Spec) Clause(name, directive string) *ClauseSpec {
	var found *ClauseSpec
	for i := range s.Clauses {
		clause := &s.Clauses[i]
		if clause.Name != name && FindWord(clause.Aliases, name) == nil {
			continue
		}
		if slices.Contains(clause.On, directive) {
			return clause
		}
		if found == nil {
			found = clause
		}
	}
	return found
}

// FindWord returns the word with the name, or nil.
func FindWord(words []Word, name string) *Word {
	for i := range words {
		if words[i].Name == name {
			return &words[i]
		}
	}
	return nil
}

// Modifier returns the modifier with the name, or nil.
func (c *ClauseSpec) Modifier(name string) *Word {
	if word := FindWord(c.Before, name); word != nil {
		return word
	}
	return FindWord(c.After, name)
}

// Takes returns the oldest entry under which a directive with these leaves
// takes the clause, or nil if it does not.
func (s *Spec) Takes(leaves []string, clause string) *Word {
	var best *Word
	for _, leaf := range leaves {
		entry := s.leafTakes(leaves, leaf, clause)
		if entry != nil && (best == nil || best.Vendor != "" || entry.Vendor == "" && entry.Since < best.Since) {
			best = entry
		}
	}
	return best
}

// leafTakes returns the entry of a clause on one leaf, unless the other leaves rule it out.
func (s *Spec) leafTakes(leaves []string, leaf, clause string) *Word {
	spec := s.Directive(leaf)
	if spec == nil {
		return nil
	}
	entry := FindWord(spec.Clauses, clause)
	if entry == nil || len(leaves) == 1 || s.Model != OpenMP {
		return entry
	}
	has := func(name string) bool { return slices.Contains(leaves, name) }
	switch {
	case clause == "nowait" && leaf != "target" && has("parallel"),
		clause == "in_reduction" && leaf == "taskloop" && has("parallel"),
		clause == "copyin" && has("target"),
		clause == "ordered" && has("distribute"),
		clause == "linear" && leaf == "for" && has("distribute"):
		return nil
	}
	return entry
}

// Takes reports whether d may have a clause of that name in some version.
func (d *Directive) Takes(clause string) bool { return SpecOf(d.Model).Takes(d.Leaves, clause) != nil }

// SpecOf returns the table's entry for a clause of d or for d.Arg.
func (d *Directive) SpecOf(c *Clause) *ClauseSpec {
	if c == d.Arg {
		return SpecOf(d.Model).Directive(d.Name).Arg
	}
	return SpecOf(d.Model).Clause(c.Name, d.Name)
}

// LeavesOf returns the leaves of d that a clause applies to, outermost first.
// It leaves out what follows for single items, as that a lastprivate variable
// of "parallel for" is shared in the parallel.
func (d *Directive) LeavesOf(c *Clause) []string {
	if c == d.Arg {
		return d.Leaves
	}
	spec := SpecOf(d.Model)
	var leaves []string
	for _, leaf := range d.Leaves {
		if entry := spec.leafTakes(d.Leaves, leaf, c.Name); entry != nil {
			leaves = append(leaves, leaf)
		}
	}
	if named := c.WithRole(RoleDirective); named != nil && named.Name != d.Name {
		return slices.DeleteFunc(leaves, func(leaf string) bool { return leaf != named.Name })
	}
	if len(leaves) < 2 {
		return leaves
	}
	without := func(leaf string, when ...string) {
		if d.Has(when...) {
			leaves = slices.DeleteFunc(leaves, func(other string) bool { return other == leaf })
		}
	}
	switch c.Name {
	case "private", "linear":
		return leaves[len(leaves)-1:]
	case "nowait":
		return leaves[:1]
	case "firstprivate":
		without("teams", "distribute")
		without("parallel", "for", "sections", "single", "taskloop")
	case "reduction":
		if d.Model == OpenMP {
			without("teams", "loop")
			without("parallel", "for", "sections", "loop", "taskloop")
		}
	}
	return leaves
}
