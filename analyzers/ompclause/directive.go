package ompclause

import (
	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/rules/clauses"
	"github.com/hpcvet/hpcvet/internal/rules/dialect"
	"github.com/hpcvet/hpcvet/passes/regions"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// byDirective applies the rules that single directives have beyond the table.
func byDirective(u *unit.Reading, d *front.Directive) {
	switch d.Name {
	case "atomic":
		atomic(u, d)
	case "flush":
		if order := d.Clause("acq_rel", "acquire", "release", "seq_cst", "memscope"); order != nil && d.Arg != nil {
			u.Errorf(order.First, "a 'flush' with a list cannot have '%s'", order.Name).Notef(d.Arg.First, "the list is here")
		}
	case "loop":
		if c := d.Clause("reduction"); c != nil && bindsToTeams(u, d) {
			dialect.Reportf(u, dialect.Clang, c.First, "Clang has no 'reduction' on a 'loop' that binds to teams; write it on 'teams'")
		}
	case "ordered":
		doacross(u, d)
	case "taskwait":
		needs(u, d, d.Clause("nowait"), "depend")
	case "depobj":
		depobj(u, d)
	case "interop":
		interop(u, d)
	case "declare target":
		if d.Arg == nil && d.Clauses == nil && d.Malformed() {
			dialect.Reportf(u, dialect.Clang, d.NamePos, "'declare target' needs a list or a clause, or else nothing after its name")
		}
	case "declare reduction":
		combiner(u, d)
	case "declare induction":
		if (d.Clause("inductor") == nil || d.Clause("collector") == nil) && !d.Malformed() {
			u.Errorf(d.NamePos, "'declare induction' needs both 'inductor' and 'collector'")
		}
	}
	if bare := d.Clause("ompx_bare"); bare != nil && d.Name != "target teams" {
		u.Errorf(bare.First, "'ompx_bare' is only for 'target teams'")
	} else if u.Options.Language != front.Fortran {
		needs(u, d, bare, "num_teams")
		needs(u, d, bare, "thread_limit")
	}
}

func bindsToTeams(u *unit.Reading, d *front.Directive) bool {
	if bind := d.Clause("bind"); bind != nil {
		return bind.Keyword == "teams"
	}
	r := regions.Of(u).Region(d)
	return r != nil && r.Parent != nil && (r.Parent.Directive.Name == "teams" || r.Parent.Directive.Name == "target teams")
}

// needs reports c, if there is one, unless d has the other clause too.
func needs(u *unit.Reading, d *front.Directive, c *front.Clause, other string) {
	if c != nil && d.Clause(other) == nil && !d.Malformed() {
		u.Errorf(c.First, "'%s' on '%s' needs the clause '%s' too", c.Name, d.Name, other)
	}
}

func atomic(u *unit.Reading, d *front.Directive) {
	needs(u, d, d.Clause("fail"), "compare")
	needs(u, d, d.Clause("weak"), "compare")
	// OpenMP 5.1 lifted most limits on memory orders and on update; Clang keeps them.
	lifted := dialect.Clang | dialect.If(clauses.Before(u, 51), dialect.All&^dialect.Flang)
	order := func(who dialect.Objectors, kind, order string) {
		clauses.Conflict(u, who, d.Clause(kind), d.Clause(order), "an atomic '%s' cannot have the memory order '%s'", kind, order)
	}
	order(dialect.All&^dialect.Flang, "read", "release")
	order(dialect.All&^dialect.Flang, "write", "acquire")
	order(lifted, "read", "acq_rel")
	order(lifted, "write", "acq_rel")
	extended := d.Clause("capture", "compare")
	if extended != nil {
		clauses.Conflict(u, lifted, d.Clause("update"), extended, "'update' cannot be written beside '%s'", extended.Name)
	} else if c := d.Clause("acquire", "acq_rel"); c != nil && d.Clause("read", "write") == nil {
		dialect.Reportf(u, lifted, c.First, "an atomic 'update' cannot have the memory order '%s'", c.Name)
	}
}

// doacross checks that an ordered directive is one source or some sinks.
func doacross(u *unit.Reading, d *front.Directive) {
	var source, sink *front.Clause
	for c := range clauses.Taken(d, "depend", "doacross") {
		const mixed = "'ordered' is either a source or a sink, not both"
		switch {
		case c.Modifier("source") != nil && source != nil:
			clauses.Conflict(u, dialect.All, source, c, "'ordered' takes only one source")
		case c.Modifier("source") != nil:
			source = c
			clauses.Conflict(u, dialect.All, sink, c, mixed)
		case c.Modifier("sink") != nil && sink == nil:
			sink = c
			clauses.Conflict(u, dialect.All, source, c, mixed)
		}
	}
	clauses.Conflict(u, dialect.Clang, d.Clause("depend"), d.Clause("doacross"), "'ordered' cannot mix 'depend' and 'doacross'")
}

func depobj(u *unit.Reading, d *front.Directive) {
	if d.Arg == nil {
		// From OpenMP 6.0 on, these clauses may name the object.
		if c := d.Clause("init", "update", "destroy"); c == nil || c.Items == nil {
			u.Errorf(d.NamePos, "'depobj' needs its object in parentheses, before the clause")
		}
		return
	}
	if c := d.Clause("depend"); c != nil && len(c.Items) > 1 {
		dialect.Reportf(u, dialect.Spec|dialect.GCC, c.Items[1].Pos(), "a depend object holds one locator, but 'depend' has %d", len(c.Items))
	}
	if c := d.Clause("destroy"); c != nil && len(c.Items) == 1 && len(d.Arg.Items) == 1 {
		destroyed, object := front.VarOf(c.Items[0]), front.VarOf(d.Arg.Items[0])
		if destroyed != nil && object != nil && destroyed != object {
			u.Errorf(c.Items[0].Pos(), "'destroy' names '%s', but the directive's object is '%s'", destroyed.Name, object.Name)
		}
	}
}

func interop(u *unit.Reading, d *front.Directive) {
	first := map[*front.Var]*front.Clause{}
	var unsynchronised *front.Clause
	synchronises := false
	for c := range clauses.Taken(d, "init", "use", "destroy") {
		if c.Name == "init" && c.Modifier("targetsync") == nil && !c.Malformed {
			unsynchronised = c
		} else {
			synchronises = true
		}
		for _, item := range c.Items {
			if v := front.VarOf(item); v != nil && first[v] != nil {
				clauses.Conflict(u, dialect.All, first[v], c, "'interop' acts on '%s' twice", v.Name)
			} else if v != nil {
				first[v] = c
			}
		}
	}
	if !synchronises {
		clauses.Conflict(u, dialect.All, unsynchronised, d.Clause("depend"), "'depend' on 'interop' needs an object with 'targetsync'")
	}
}

func combiner(u *unit.Reading, d *front.Directive) {
	if d.Arg == nil || d.Malformed() {
		return
	}
	switch c := d.Clause("combiner"); {
	case c == nil && d.Arg.Args == nil:
		u.Errorf(d.Arg.Last, "'declare reduction' needs a combiner, after a ':' here or in a 'combiner' clause")
	case c != nil && d.Arg.Args != nil:
		u.Errorf(c.First, "'declare reduction' already has a combiner").Notef(d.Arg.Args[0].Pos(), "it is here")
	}
}
