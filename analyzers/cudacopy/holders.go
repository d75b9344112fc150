package cudacopy

import (
	"strconv"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/internal/passes/threads"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// holder is a place for pointers, whatever the subscripts that lead to it: a variable, a member of this, a table's entries.
type holder struct {
	root *front.Var
	path string
}

// holderOf returns the holder that an expression names, or the zero holder.
func holderOf(e front.Expr) (h holder) {
	switch e := front.Uncast(e).(type) {
	case *front.Ident:
		h.root, _ = e.Object.(*front.Var)
	case *front.Index:
		h = holderOf(e.X)
		h.path += "[]"
	case *front.Member:
		field, _ := e.Object.(*front.Var)
		if _, ofThis := front.Unparen(e.X).(*front.This); ofThis || field == nil {
			return holder{root: field}
		}
		h = holderOf(e.X)
		h.path += "." + strconv.Quote(field.Name)
	}
	return h
}

// deviceHolders maps the holders that the unit fills only with device memory to a call that does so.
// That tells what a pointer is where the trace cannot, because another method or an earlier loop allocated it.
func deviceHolders(u *unit.Reading) map[holder]*front.Call {
	allocated, others := map[holder]*front.Call{}, map[holder]bool{}
	for _, fn := range u.Funcs {
		allocating := map[front.Expr]bool{}
		front.InspectFunc(fn, func(n front.Node) bool {
			switch n := n.(type) {
			case *front.Call:
				for i, arg := range n.Args {
					address, isAddress := front.Uncast(arg).(*front.Unary)
					if i == 0 && isAddress && address.Op == "&" && allocatesOnDevice(n.Func) {
						allocated[holderOf(address.X)], allocating[address] = n, true
					} else if n.Func == nil || i < len(n.Func.Params) && n.Func.Params[i].Type.IsReference() {
						others[holderOf(arg)] = true
					}
				}
			case *front.Unary:
				if n.Op == "&" && !allocating[n] {
					others[holderOf(n.X)] = true
				}
			case *front.Binary:
				if _, isNull := front.Uncast(n.Y).(*front.Literal); n.Op.Assigns() && !isNull {
					others[holderOf(n.X)] = true
				}
			}
			return true
		})
	}
	for h := range allocated {
		// A parameter holds something else at first, and the trace knows best what a local pointer holds.
		if h.root == nil || others[h] || h.root.Kind == front.Param || h.path == "" && h.root.Kind == front.Local {
			delete(allocated, h)
		}
	}
	return allocated
}

func allocatesOnDevice(fn *front.Func) bool {
	if fn == nil {
		return false
	}
	family, _ := ir.Word(&fn.Entity, "allocates")
	return family == "device"
}

// checkHolders reports a copy between host and device whose host's side is a holder of device memory.
func checkHolders(u *unit.Reading, t *threads.Transfer, holders func() map[holder]*front.Call) (reported bool) {
	host, device, role := t.To, t.From, "destination"
	if t.Direction == threads.ToDevice {
		host, device, role = t.From, t.To, "source"
	} else if t.Direction != threads.FromDevice {
		return false
	}
	if t.Written(host) == nil || t.Written(t.Kind) == nil || t.Arg(host).Target() != nil {
		return false
	}
	if allocation := holders()[holderOf(start(t.Written(host)))]; allocation != nil && holders()[holderOf(start(t.Written(device)))] == nil {
		f := u.Warnf(t.Written(host).Pos(), "%s needs a %s on the host, but '%s' is only ever given device memory", u.Text(t.Written(t.Kind)), role, u.Spelled(start(t.Written(host))))
		f.Notef(allocation.Pos(), "allocated here")
		return true
	}
	return false
}

// start returns the p of p + n and &p[n].
func start(e front.Expr) front.Expr {
	switch e := front.Uncast(e).(type) {
	case *front.Binary:
		if e.Op == "+" {
			return start(e.X)
		}
	case *front.Unary:
		if index, isElement := front.Unparen(e.X).(*front.Index); isElement && e.Op == "&" {
			return index.X
		}
	}
	return e
}
