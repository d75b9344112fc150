package cudawarpmask

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/ir"
	"github.com/hpcvet/hpcvet/passes/unit"
)

// checkWritten reports what is wrong with an exchange between lanes as it is written.
func checkWritten(u *unit.Reading, fn *front.Func) {
	front.InspectFunc(fn, func(n front.Node) bool {
		switch n := n.(type) {
		case *front.Conditional:
			checkRepeated(u, n)
		case *front.Asm:
			checkAssembly(u, n)
		}
		return true
	})
}

// checkRepeated reports a shuffle that a macro such as MAX(v, __shfl_down(v, 1)) makes twice,
// the second time only in the lanes that have lost the comparison.
func checkRepeated(u *unit.Reading, choice *front.Conditional) {
	first := shuffleIn(choice.Cond)
	if first == nil {
		return
	}
	for _, arm := range [...]front.Expr{choice.Then, choice.Else} {
		if again := shuffleIn(arm); again != nil && u.Text(again) == u.Text(first) {
			u.Warnf(again.Pos(), "%s is called again in only those lanes that its first result selects; keep the result in a variable", again.Func.Name)
			return
		}
	}
}

// shuffleIn returns a shuffle in e whose result differs between lanes, or nil.
func shuffleIn(e front.Expr) (found *front.Call) {
	front.Inspect(e, func(n front.Node) bool {
		if call, ok := n.(*front.Call); ok && call.Func != nil {
			if form, _ := ir.Word(&call.Func.Entity, "warp"); form == "moves" {
				found = call
			}
		}
		return found == nil
	})
	return found
}

// In PTX the mask comes last, and the data follows the result.
var shuffleInstruction = regexp.MustCompile(`\bshfl(?:\.\w+)*\.sync(?:\.\w+)*\s[^,;]*,\s*%(\d+)\s*,[^;]*,\s*%(\d+)\s*;`)

// checkAssembly reports a shuffle whose mask is the value that it exchanges.
func checkAssembly(u *unit.Reading, asm *front.Asm) {
	if !strings.Contains(asm.Text, "shfl") {
		return
	}
	input := func(number string) front.Expr {
		n, _ := strconv.Atoi(number)
		if n -= len(asm.Outputs); 0 <= n && n < len(asm.Inputs) {
			return asm.Inputs[n]
		}
		return nil
	}
	for _, match := range shuffleInstruction.FindAllStringSubmatch(asm.Text, -1) {
		if data, mask := input(match[1]), input(match[2]); data != nil && mask != nil && u.Text(data) == u.Text(mask) {
			u.Warnf(mask.Pos(), "the mask of this shuffle is '%s', the value that it exchanges", u.Spelled(mask))
			return
		}
	}
}
