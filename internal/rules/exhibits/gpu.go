package exhibits

import (
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/engine/symex"
	"github.com/hpcvet/hpcvet/internal/passes/exhibit"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

func gpuTables(u *unit.Reading, info *threads.Info) (tables []exhibit.Table) {
	seen := map[front.Pos]bool{}
	isNew := func(pos front.Pos) bool {
		defer func() { seen[pos.Written()] = true }()
		return pos.Tag() == 0 && !seen[pos.Written()]
	}
	for _, k := range info.Kernels() {
		if isNew(k.Func.Body.Pos()) {
			tables = append(tables, newTable(u, k.Func.Body.Pos(), "kernel", k.Func, kernelRows(k)))
		}
	}
	for _, l := range info.Launches() {
		if call, ok := l.Node.(*front.Call); ok && call.Launch != nil && l.Func != nil && isNew(call.Launch.First) {
			tables = append(tables, newTable(u, call.Launch.First, "launch", l.Func, launchRows(u, l)))
		}
	}
	return tables
}

// useOf says what a kernel does with the memory at the addresses that match.
func useOf(k *threads.Kernel, matches func(addr *symex.Term) bool) string {
	var words []string
	for kind, word := range [...]string{symex.Read: "read", symex.Write: "written", symex.Atomic: "accessed atomically"} {
		if slices.ContainsFunc(k.Trace().Events, func(e *symex.Event) bool { return e.Kind == symex.Kind(kind) && matches(e.Addr) }) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " and ")
}

// paramUse says what a kernel does through the pointers that a parameter is or holds.
func paramUse(k *threads.Kernel, i int) string {
	if k == nil || i >= len(k.Trace().Params) {
		return ""
	}
	use := useOf(k, func(addr *symex.Term) bool {
		base := addr.Base
		for base != nil && base.Op == symex.Field {
			base = base.X
		}
		return base != nil && base == k.Trace().Params[i]
	})
	if use != "" {
		use = "data " + use
	}
	return use
}

func kernelRows(k *threads.Kernel) (rows []exhibit.Row) {
	for i, param := range k.Func.Params {
		row := exhibit.Row{Name: param.Name, Sharing: "private", Use: paramUse(k, i), Reason: "a parameter: each thread has a copy"}
		if row.Use != "" || param.Type.Kind == front.Pointer {
			row.Sharing, row.Reason = "data shared by the grid", "a parameter: every thread gets the same address"
		}
		if row.Name != "" {
			rows = append(rows, row)
		}
	}
	var vars []*front.Var
	for _, e := range k.Trace().Events {
		if o := e.Addr.Target(); e.IsAccess() && o != nil && o.Var != nil {
			vars = append(vars, o.Var)
		}
	}
	front.Inspect(k.Func.Body, func(n front.Node) bool {
		if decl, ok := n.(*front.DeclStmt); ok {
			vars = append(vars, decl.Vars...)
		}
		return true
	})
	seen := map[*front.Var]bool{}
	for _, v := range vars {
		row := exhibit.Row{Name: v.Name, Sharing: "private", Reason: "a local variable: each thread has its own"}
		switch {
		case seen[v] || v.Name == "":
			continue
		case v.Memory == front.SharedMemory:
			row.Sharing, row.Reason = "shared by the block", "in shared memory"
		case v.Memory == front.ConstantMemory:
			row.Sharing, row.Reason = "shared by the grid", "in constant memory"
		case !v.Automatic():
			row.Sharing, row.Reason = "shared by the grid", "a static variable"
		case slices.ContainsFunc(rows, func(other exhibit.Row) bool { return other == row }):
			continue // as the counters of several loops are
		}
		row.Use = useOf(k, func(addr *symex.Term) bool { return addr.Target() != nil && addr.Target().Var == v })
		seen[v], rows = true, append(rows, row)
	}
	return rows
}

func launchRows(u *unit.Reading, l *threads.Launch) (rows []exhibit.Row) {
	for i, arg := range l.Args {
		if l.Written(i) == nil || i >= len(l.Func.Params) {
			continue
		}
		param := l.Func.Params[i]
		row := exhibit.Row{Name: u.Spelled(l.Written(i)), Sharing: "private", Use: paramUse(l.Kernel, i), Reason: "passed by value"}
		if row.Use != "" || param.Type.Kind == front.Pointer {
			row.Sharing, row.Reason = "data shared by the grid", "its address is passed"
		}
		if param.Name != "" {
			row.Reason += " as '" + param.Name + "'"
		}
		if o := arg.Target(); o != nil {
			row.Mapping = o.String()
		}
		rows = append(rows, row)
	}
	return rows
}
