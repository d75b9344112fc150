// Package grammar holds the specifications as tables: directives, clauses,
// modifiers, versions, and which may go together.
package grammar

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
)

// Spec is the grammar of a directive model in all its versions. The parser,
// the checks, the manual and editor completion read it. It must not be changed.
type Spec struct {
	Model    front.Model
	Releases []front.Version // oldest first
	// Directives holds the leaves; a compound name is a chain of them.
	Directives []DirectiveSpec
	// Compounds lists the compound names of the versions before OpenCompounds,
	// from which on any chain is one.
	Compounds     []Word
	OpenCompounds front.Version
	Clauses       []ClauseSpec
	// Selectors holds the sets of a context selector, with their selectors as Keywords.
	Selectors []ClauseSpec
}

// Of returns the table of OpenACC, or else that of OpenMP.
func Of(model front.Model) *Spec {
	if model == front.OpenACC {
		return &openACC
	}
	return &openMP
}

// Life is spelled without its package in the tables.
type Life = front.Life

// Word is a modifier, a keyword argument, or an entry in a list of names.
type Word struct {
	Name string
	Life
	In Languages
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
	In          Languages
	Association front.Association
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
func (s *Spec) Latest() front.Version { return s.Releases[len(s.Releases)-1] }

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
