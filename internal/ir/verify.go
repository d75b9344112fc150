package ir

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Verify reports the first way in which f breaks the rules that the executor
// counts on: operands come before their uses, jumps leave only what they are in,
// and each instruction has the parts that its kind needs.
func Verify(f *Func) error {
	v := verifier{defined: make([]*Instr, f.Results)}
	if err := v.list(f.Body); err != nil {
		return fmt.Errorf("%s: %w", f.Source.Name, err)
	}
	return nil
}

type verifier struct {
	defined []*Instr // by ID
	inside  []*Instr
}

func (v *verifier) list(list []*Instr) error {
	for _, in := range list {
		// The values that an If gives are computed inside it.
		err := v.check(in)
		if err == nil && in.Op != If {
			err = v.operands(in)
		}
		if err != nil {
			return fmt.Errorf("%v = %s: %w", in, strings.Join(in.words(), " "), err)
		}
		v.inside = append(v.inside, in)
		if err := errors.Join(v.list(in.Body), v.list(in.Else)); err != nil {
			return err
		}
		v.inside = v.inside[:len(v.inside)-1]
		if err := v.operands(in); err != nil {
			return fmt.Errorf("%v: %w", in, err)
		}
		v.defined[in.ID] = in
	}
	return nil
}

func (v *verifier) operands(in *Instr) (err error) {
	in.Operands(func(operand *Instr) {
		if operand == nil || !operand.Op.IsConstant() && (int(operand.ID) >= len(v.defined) || v.defined[operand.ID] != operand) {
			err = errors.New("an operand is not defined before it")
		}
	})
	return err
}

var (
	needX    = []Op{Binary, Not, Truth, Wrap, ToFloat, ToInt, Extract, Insert, OnDevice, FieldAddr, IndexAddr, Load, Store, Touch, Havoc, If, While, Switch, Resize}
	needY    = []Op{Binary, Insert, IndexAddr, Store}
	needType = []Op{Unknown, Binary, Wrap, Slot, FieldAddr, IndexAddr, Load, Store, Touch, Call}
	needVar  = []Op{Extract, Insert, FieldAddr}
	needNode = []Op{Call, Library, Launch, If, While, Switch, Loop}
)

func (v *verifier) check(in *Instr) error {
	switch {
	case in.Op.IsConstant():
		return errors.New("a constant stands in a list")
	case int(in.ID) >= len(v.defined) || v.defined[in.ID] != nil:
		return errors.New("its number is not its own")
	case in.X == nil && slices.Contains(needX, in.Op), in.Y == nil && slices.Contains(needY, in.Op), in.Z == nil && in.Op == IndexAddr:
		return errors.New("an operand is missing")
	case in.Type == nil && slices.Contains(needType, in.Op):
		return errors.New("its type is missing")
	case in.Var == nil && slices.Contains(needVar, in.Op):
		return errors.New("its field is missing")
	case in.Node == nil && (slices.Contains(needNode, in.Op) || Load <= in.Op && in.Op <= Touch && !in.Has(Quiet)):
		return errors.New("its node is missing")
	case in.Op == Launch && len(in.Args) < LaunchValues:
		return errors.New("its configuration is missing")
	case (in.Op == Exit || in.Op == While || in.Op == Switch) && !slices.Contains(v.inside, in.Target),
		slices.ContainsFunc(in.Cases, func(c Case) bool { return !slices.Contains(v.inside, c.Target) }):
		return errors.New("it leaves a block that it is not in")
	}
	return nil
}
