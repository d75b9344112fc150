package ir

import (
	"fmt"
	"io"
	"math"
	"strings"
)

var opNames = [...]string{
	Const: "const", Real: "real", Param: "param", This: "this", FuncRef: "func", Global: "global", Named: "named",
	Unknown: "unknown", Binary: "binary", Not: "not", Truth: "truth", Wrap: "wrap", ToFloat: "tofloat", ToInt: "toint", Pure: "pure",
	Extract: "extract", Insert: "insert", Index: "index", OnDevice: "ondevice", Slot: "slot", FieldAddr: "field", IndexAddr: "element",
	Load: "load", Store: "store", Touch: "touch", Havoc: "havoc", Alloc: "alloc", Call: "call", Library: "library", Opaque: "opaque",
	Hidden: "hidden", If: "if", Block: "block", Loop: "loop", While: "while", Exit: "exit", Switch: "switch", Return: "return", Stop: "stop",
	Parallel: "parallel", Share: "share", Single: "single", Task: "task", TaskGroup: "taskgroup", TaskWait: "taskwait", Ordered: "ordered",
	Masked: "masked", Barrier: "barrier", Flush: "flush", Lock: "lock", Unlock: "unlock", MakeLock: "makelock", EndLock: "endlock", Resize: "resize", Map: "map", Unmap: "unmap",
	Transfer: "transfer", Wait: "wait", Forget: "forget", Launch: "launch", Shuffle: "shuffle",
}

func (op Op) String() string { return opNames[op] }

func (op Operator) String() string {
	return [...]string{"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "<", "==", "min", "max"}[op]
}

func (f Flags) String() string {
	return namesOf(uint64(f), `update atomic quiet writes presumed reshapes inserts compares statement combines reachable counter reduction
		perlane perthread pointee lanes lanesifown forward tasks unscheduled divided async doubtful anywhere outside synced owned nowait
		detached shrinks copies tracked blank discarded`)
}

func (l Level) String() string { return namesOf(uint64(l), "team league device nearest") }

func (m Moves) String() string {
	return namesOf(uint64(m), "in out always zeroes deletes present implicit section pointer unsure untracked")
}

func (p Position) String() string {
	name := strings.Fields(`thread block blocksize gridsize warpsize grouprank groupsize tilerank tilecount blockrank teammember teamsize
		nextteamsize leaguemember leaguesize iteration`)[p/3]
	if p < WarpSize {
		return name + "." + "xyz"[p%3:][:1]
	}
	return name
}

func (s Storage) String() string {
	return strings.Fields("stack static shared devicestatic malloc new container pinned device managed handle elsewhere")[s]
}

func namesOf(bits uint64, names string) string {
	var set []string
	for i, name := range strings.Fields(names) {
		if bits>>i&1 != 0 {
			set = append(set, name)
		}
	}
	return strings.Join(set, ",")
}

// Print writes a function with one instruction on each line.
func Print(w io.Writer, f *Func) {
	used := map[*Instr]bool{}
	Walk(f.Body, func(in *Instr) bool {
		in.Operands(func(operand *Instr) { used[operand] = true })
		for _, c := range in.Cases {
			used[c.Target] = true
		}
		used[in.Target] = true
		return true
	})
	fmt.Fprintf(w, "func %s\n", f.Source.QualifiedName())
	printList(w, f.Body, "  ", used)
}

func printList(w io.Writer, list []*Instr, indent string, used map[*Instr]bool) {
	for _, in := range list {
		result := ""
		if used[in] {
			result = in.String() + " = "
		}
		fmt.Fprintf(w, "%s%s%s\n", indent, result, strings.Join(in.words(), " "))
		printList(w, in.Body, indent+"  ", used)
		if len(in.Else) > 0 {
			fmt.Fprintf(w, "%selse\n", indent)
			printList(w, in.Else, indent+"  ", used)
		}
	}
}

// String spells the instruction as an operand.
func (in *Instr) String() string {
	switch {
	case in.Op == Const:
		return fmt.Sprint(in.N)
	case in.Op == Real:
		return fmt.Sprintf("%gf", math.Float64frombits(uint64(in.N)))
	case in.Op == Param:
		return fmt.Sprintf("$%d", in.N)
	case in.Op == This:
		return "$this"
	case in.Op == FuncRef:
		return "@" + in.Func.Name
	case in.Op == Global && in.Var != nil:
		return "@" + in.Var.Name
	case in.Op == Global:
		return "@string"
	case in.Op == Named:
		return "?" + in.Name
	}
	return fmt.Sprintf("%%%d", in.ID)
}

func (in *Instr) words() []string {
	words := []string{in.Op.String()}
	add := func(part any) {
		if text := fmt.Sprint(part); text != "" {
			words = append(words, text)
		}
	}
	switch in.Op {
	case Binary:
		words[0] = Operator(in.N).String()
	case Index:
		add(Position(in.N))
	case Alloc:
		add(Storage(in.N))
	case Parallel, Share:
		add(Level(in.N))
	}
	if in.Var != nil {
		add(in.Var.Name)
	}
	if in.Func != nil {
		add(in.Func.Name)
	}
	if in.Name != "" {
		add(fmt.Sprintf("%q", in.Name))
	}
	for _, operand := range append([]*Instr{in.X, in.Y, in.Z}, in.Args...) {
		if operand != nil {
			add(operand)
		}
	}
	for _, item := range in.Items {
		if item.Length != nil {
			add(fmt.Sprintf("%s%v(%v, %v)", item.Kind, item.Does, item.Addr, item.Length))
		} else {
			add(fmt.Sprintf("%s%v(%v)", item.Kind, item.Does, item.Addr))
		}
	}
	for _, c := range in.Cases {
		add(fmt.Sprintf("%v:%v", c.Low, c.Target))
	}
	if in.Target != nil {
		add(in.Target)
	}
	if in.Flags != 0 {
		add("[" + in.Flags.String() + "]")
	}
	return words
}
