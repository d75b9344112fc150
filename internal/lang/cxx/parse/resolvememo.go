package parse

import "github.com/hpcvet/hpcvet/front"

// Programs call the library's large overload sets, such as << and sqrt, with the
// same few types again and again. Model functions never change, so those choices are kept.

type resolution struct {
	first, last *front.Func
	count       int
	operands    string
}

// resolve chooses the best viable function.
func (p *parser) resolve(r *request) choice {
	var buffer [64]byte
	operands, worthKeeping := p.operandsKey(buffer[:0], r)
	if !worthKeeping {
		return p.choose(r)
	}
	key := resolution{r.funcs[0], r.funcs[len(r.funcs)-1], len(r.funcs), string(operands)}
	chosen, known := p.resolutions[key]
	if !known {
		if chosen = p.choose(r); chosen.viable == front.Yes {
			p.resolutions[key] = chosen
		}
	}
	return chosen
}

// operandsKey appends all that decides a request besides its functions.
func (p *parser) operandsKey(key []byte, r *request) ([]byte, bool) {
	const fewestFuncs = 3
	if len(r.funcs) < fewestFuncs || r.hasExplicit {
		return nil, false
	}
	for _, f := range r.funcs {
		if !f.Model {
			return nil, false
		}
	}
	key = append(key, byte(p.callerSpace()), bits(r.operator, r.implicit, r.standardOnly, r.object != nil && r.object.LValue()))
	if r.object != nil {
		key = typeKey(key, r.object.Type())
	}
	for _, arg := range r.args {
		t := arg.Type()
		_, isLiteral := front.Unparen(arg).(*front.Literal)
		if isLiteral && t.Kind == front.Array && r.operator {
			t = t.Elem // no library operator cares how long a string is
		}
		if isVague(t) {
			return nil, false
		}
		key = typeKey(append(key, byte(arg.Type().Kind), bits(arg.LValue(), isLiteral, isNullPointer(arg))), t)
	}
	return key, true
}

func bits(flags ...bool) (set byte) {
	for _, flag := range flags {
		if set <<= 1; flag {
			set |= 1
		}
	}
	return set
}
