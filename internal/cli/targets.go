package cli

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/spec/spaces"
	"github.com/hpcvet/hpcvet/passes/targets"
	"github.com/hpcvet/hpcvet/passes/unit"
)

var sideNames = [...]string{0: "nowhere", front.HostSide: "host", front.DeviceSide: "device", front.BothSides: "host, device"}

// printTargets lists where the functions and variables of a reading's main file live.
func printTargets(w io.Writer, u *unit.Reading) {
	info := targets.Of(u)
	if info == nil {
		fmt.Fprintf(w, "%s: not CUDA or HIP\n", u.Path)
		return
	}
	fmt.Fprintf(w, "%s: %s, as %s reads it for: %s\n", u.Path, u.Options.GPU, u.Options.Compiler, sideNames[u.Options.Sides])
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  line\tname\tspace\twhy\tneeded on")
	for _, fn := range info.Funcs() {
		if at := u.Locate(fn.Pos); at.Origin == front.MainFile {
			fmt.Fprintf(table, "  %d\t%s\t%s\t%s\t%s\n", at.Line, displayName(fn), fn.Space, spaces.Reason(fn), neededOn(info, fn))
		}
	}
	for _, v := range u.Vars {
		if at := u.Locate(v.Pos); at.Origin == front.MainFile && v.Memory != front.OrdinaryMemory && v.Pos.Instance() == 0 {
			fmt.Fprintf(table, "  %d\t%s\t%s\tvariable\n", at.Line, v.QualifiedName(), spaces.MemoryName(v.Memory))
		}
	}
	table.Flush()
}

func displayName(fn *front.Func) string {
	if fn.Kind == front.LambdaBody {
		return "(lambda)"
	}
	return fn.QualifiedName()
}

// neededOn names the sides for which fn is compiled, each with the function that first needs it there.
func neededOn(info *targets.Info, fn *front.Func) string {
	if fn.Templated {
		return "(a template)"
	}
	text := ""
	for _, side := range []front.Sides{front.HostSide, front.DeviceSide} {
		if info.Needed(fn)&side == 0 {
			continue
		}
		if text != "" {
			text += ", "
		}
		text += sideNames[side]
		if chain := info.Chain(fn, side); len(chain) > 0 && chain[0].From != nil {
			text += " (by " + displayName(chain[0].From) + ")"
		}
	}
	if text == "" {
		return sideNames[0]
	}
	return text
}
