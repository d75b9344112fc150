package ompdeadlock

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/buildir"
	"github.com/hpcvet/hpcvet/internal/passes/calls"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkInitialised reports the first use of each lock that nothing can have
// initialised, because its variable is named only where locks are used.
func checkInitialised(u *unit.Reading) {
	var uses []*ir.Instr
	unexplained := map[*front.Var]int{} // how often more it is named than used as a lock
	for _, fn := range u.Funcs {
		if !slices.ContainsFunc(calls.Of(u).From(fn), func(site calls.Site) bool { return isLockRoutine(site.Callee) || ir.HasWord(site.Callee, "unlocks") }) {
			continue
		}
		for _, site := range calls.Of(u).From(fn) {
			if _, _, args := calls.Operands(site.Expr); len(args) > 0 && (isLockRoutine(site.Callee) || ir.HasWord(site.Callee, "unlocks")) {
				countNames(args[0], unexplained, -1)
			}
		}
		ir.Walk(buildir.Of(u).Lowered(fn).Body, func(in *ir.Instr) bool {
			if (in.Op == ir.Lock && !in.Has(ir.Anywhere) || in.Op == ir.EndLock) && in.X != nil && in.X.Root().Var != nil {
				uses = append(uses, in)
			}
			return true
		})
	}
	for _, fn := range u.Funcs {
		countNames(fn.Body, unexplained, 1)
	}
	hasMain := slices.ContainsFunc(u.Funcs, func(f *front.Func) bool { return f.Name == "main" && f.Parent == nil && f.Defined })
	for _, use := range uses {
		v := use.X.Root().Var
		onlyHere := v.Kind == front.Local || v.Kind == front.Global && !v.Extern && !u.Incomplete && (v.Static || hasMain && len(v.Decls) == 1)
		if unexplained[v]++; unexplained[v] == 1 && onlyHere && !v.Type.IsReference() && !constructs(v) {
			init := "omp_init_lock"
			if ir.HasWord(use.Func, "nests") {
				init = "omp_init_nest_lock"
			}
			u.Warnf(use.By.Pos(), "the lock '%s' is used, but %s is never called for it", strings.TrimPrefix(u.Spelled(use.Node), "&"), init).Notef(v.Pos, "it is declared here")
		}
	}
}

func countNames(code front.Node, counts map[*front.Var]int, weight int) {
	front.Inspect(code, func(n front.Node) bool {
		if name, ok := n.(*front.Ident); ok {
			counts[front.VarOf(name)] += weight
		}
		_, isClause := n.(*front.Clause)
		return !isClause
	})
}

// constructs reports whether the declaration of v may run code that initialises its locks.
func constructs(v *front.Var) bool {
	made, ok := v.Init.(*front.Construct)
	if ok && len(made.Args) == 0 {
		return made.Func != nil && !made.Func.Trivial
	}
	_, zeroed := v.Init.(*front.InitList)
	return v.Init != nil && !zeroed || !v.Type.Element().Known()
}
