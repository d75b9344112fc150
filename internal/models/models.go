// Package models holds the small headers that stand in for the libraries' own.
package models

import "github.com/hpcvet/hpcvet/front"

// Set is the model headers that one unit has included.
type Set struct{}

// NewSet returns what the compiler provides unasked under the options.
func NewSet(options *front.Options) *Set { return &Set{} }

// Include adds the model of a header, named as in the #include, and reports
// whether there is one.
func (s *Set) Include(header string) bool { return false }

// Exists reports whether Include would find a model of the header.
func (s *Set) Exists(header string) bool { return false }

// Macro returns what follows "#define " for a macro of the included models.
func (s *Set) Macro(name string) (definition string, ok bool) { return "", false }

// Decl is one declaration of a model header.
type Decl struct {
	ID   int    // the same under each name that it declares
	Text string // C or C++, free of macros, to be parsed inside its namespace
}

// Find returns the declarations of a name in a namespace, which is "" or a
// path such as "std::chrono". A nested namespace is found as "namespace N {}".
// Operators are named "operator+".
func (s *Set) Find(namespace, name string) []Decl { return nil }
