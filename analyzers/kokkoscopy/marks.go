package kokkoscopy

import (
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir/layer"
	"github.com/hpcvet/hpcvet/internal/passes/layers"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// A DualView may be synced by whoever needs it next. But a function that pushes each of its
// DualViews at once, in a row, shows what is meant for the one that it does not:
//
//	a.modify_host(); a.sync_device();
//	b.modify_host();
//	c.modify_host(); c.sync_device();

// step is a statement that marks or syncs a DualView.
type step struct {
	layer.Use
	view string
	side layer.Side
}

func checkMarks(u *unit.Reading, info *layers.Info, fn *front.Func) {
	var blocks []*front.Block
	syncs, marks := map[string]bool{}, map[string]bool{}
	writesHost := map[string]bool{}
	inspect(fn.Body, func(n front.Node, around []front.Node) {
		switch n := n.(type) {
		case *front.Block:
			blocks = append(blocks, n)
		case *front.Call:
			if s, is := stepOf(u, info, n); is {
				map[layer.Role]map[string]bool{layer.Sync: syncs, layer.Modify: marks}[s.Role][s.view] = true
			} else if half, is := n.Fun.(*front.Member); is && half.Name == "h_view" && elementUse(n, around) == writes {
				writesHost[u.Spelled(half.X)] = true
			}
		}
	})
	if len(syncs) == 0 {
		return
	}
	for _, block := range blocks {
		for _, row := range rowsIn(u, info, block) {
			pushed, odd := oddOneOut(row)
			switch {
			case odd == nil:
			case odd.Role == layer.Modify && odd.side.IsHost() && !syncs[odd.view] && !u.Options.HostBackEnd:
				u.Warnf(odd.Node.Pos(), "'%s' is marked as modified, but unlike the DualViews beside it is not synced to the device", odd.view).
					Notef(pushed.Node.Pos(), "'%s' is synced here", pushed.view)
			case odd.Role == layer.Sync && odd.side == layer.Device && !marks[odd.view] && writesHost[odd.view] && !u.Options.HostBackEnd:
				u.Warnf(odd.Node.Pos(), "this sync copies nothing: '%s' was written on the host, but unlike the DualViews beside it is not marked as modified", odd.view).
					Notef(pushed.Node.Pos(), "'%s' is marked before this sync", pushed.view)
			}
		}
	}
}

func stepOf(u *unit.Reading, info *layers.Info, e front.Expr) (s step, is bool) {
	use := info.UseOf(e)
	if use.Role != layer.Modify && use.Role != layer.Sync || use.Object == nil {
		return step{}, false
	}
	return step{use, u.Spelled(use.Object), info.SideNamed(use)}, true
}

// rowsIn returns the runs of statements that only mark and sync.
func rowsIn(u *unit.Reading, info *layers.Info, block *front.Block) (rows [][]step) {
	var row []step
	for _, stmt := range block.Stmts {
		if stmt, is := stmt.(*front.ExprStmt); is && stmt.X != nil {
			if s, is := stepOf(u, info, stmt.X); is {
				row = append(row, s)
				continue
			}
		}
		if row != nil {
			rows, row = append(rows, row), nil
		}
	}
	return append(rows, row)
}

// oddOneOut returns the only step of a row that is not half of a push to the device, and the sync of such a push.
func oddOneOut(row []step) (pushed, odd *step) {
	for i, s := range row {
		isPush := slices.ContainsFunc(row, func(other step) bool {
			return other.view == s.view && other.Role != s.Role && other.side.IsHost() != s.side.IsHost() && s.side.IsHost() == (s.Role == layer.Modify)
		})
		switch {
		case isPush && s.Role == layer.Sync:
			pushed = &row[i]
		case isPush:
		case odd != nil:
			return nil, nil
		default:
			odd = &row[i]
		}
	}
	if pushed == nil {
		return nil, nil
	}
	return pushed, odd
}
