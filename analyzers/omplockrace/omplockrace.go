// Package omplockrace finds locks, critical sections and atomics that protect only some accesses.
package omplockrace

import (
	_ "embed"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/passes/concurrent"
	"github.com/hpcvet/hpcvet/internal/rules/races"
	"github.com/hpcvet/hpcvet/passes/unit"
)

//go:embed doc.md
var doc string

// Analyzer is the omplockrace check.
var Analyzer = &analysis.Analyzer{
	Name:     "omplockrace",
	Doc:      doc,
	Requires: []*analysis.Analyzer{unit.Analyzer, concurrent.Analyzer},
	Run:      unit.EachOfAll(check),
}

func check(u *unit.Reading) {
	for r := range races.In(u, front.OpenMP, concurrent.PartlyProtected) {
		mine, theirs, member := shield(r.Write), shield(r.Other), r.Member()
		switch {
		case r.OwnLock:
			r.Reportf("it is written %s, but each %s has a lock of its own", mine, member)
		case mine == theirs && r.Between == concurrent.Teams:
			r.Reportf("it is written %s, which only keeps out the threads of the same team", mine)
		case mine == theirs:
			r.Reportf("it is written %s, which does not keep these %ss apart", mine, member)
		case mine == "":
			r.Reportf("this write has no protection, although another %s %s it %s", member, races.Does(r.Other), theirs)
		case theirs == "":
			r.Reportf("it is written %s, but another %s %s it without protection", mine, member, races.Does(r.Other))
		default:
			r.Reportf("it is written %s, which does not keep out a %s that %s it %s", mine, member, races.Does(r.Other), theirs)
		}
	}
}

// shield names what protects an access, or is "".
func shield(a concurrent.Access) string {
	if a.Atomic {
		return "atomically"
	} else if len(a.Locks) == 0 {
		return ""
	}
	switch l := a.Locks[len(a.Locks)-1]; {
	case !l.Critical:
		return "under the lock '" + l.Name + "'"
	case l.Name == "":
		return "in the unnamed critical section"
	default:
		return "in the critical section '" + l.Name + "'"
	}
}
