package load

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spec/linkname"
)

// Companion is a unit that is read for the functions that it defines for another.
type Companion struct {
	Request Request
	// Keys and Names are the link keys and the plain names of those functions.
	Keys, Names []string
}

// role is the part that a companion plays.
type role struct {
	names map[string]bool
	tags  *int // counts the readings of all companions
}

func (r *role) nextTag() int {
	*r.tags = min(*r.tags+1, front.MaxTag)
	return *r.tags
}

// ReadAs makes the request, with its companions, one for a single compiler.
func (r *Request) ReadAs(choice compilers.Choice) {
	choice.Apply(&r.Flags.Options)
	r.Beside = slices.Clone(r.Beside)
	for i := range r.Beside {
		choice.Apply(&r.Beside[i].Request.Flags.Options)
	}
}

// loadBeside reads a request's companions, and lends their functions to the unit's readings.
func (u *Unit) loadBeside(request *Request, cache *pp.Cache) error {
	var readings []*front.Unit
	definitions, tags := map[string][]*front.Func{}, 0
	for _, companion := range request.Beside {
		as := &role{names: map[string]bool{}, tags: &tags}
		for _, name := range companion.Names {
			as.names[name] = true
		}
		companion.Request.OtherWay, companion.Request.Urgent = request.OtherWay, false
		other, err := loadAlone(companion.Request, cache, as)
		if err != nil {
			return fmt.Errorf("%s, which defines what it calls: %w", companion.Request.Path, err)
		}
		if u.beside = append(u.beside, other); tags == front.MaxTag {
			break
		}
		readings = append(readings, other.Readings...)
		for _, reading := range other.Readings {
			for _, fn := range reading.Funcs {
				if fn.Body == nil || !as.names[fn.Name] {
					continue
				}
				if key := linkname.Body(reading, fn); slices.Contains(companion.Keys, key) {
					definitions[key] = append(definitions[key], fn)
				}
			}
		}
	}
	for _, reading := range u.Readings {
		reading.Beside, reading.Elsewhere = readings, map[string]*front.Func{}
		for key, funcs := range definitions {
			if i := slices.IndexFunc(funcs, reading.CanUse); i >= 0 {
				reading.Elsewhere[key] = funcs[i]
			}
		}
		reading.BesideIsCut = request.BesideIsCut
		d := dispatcher{Source: reading.Source, Questions: reading.Questions, beside: readings}
		reading.Source, reading.Questions = d, d
	}
	return nil
}

// dispatcher sends each question to the reading that its subject comes from.
type dispatcher struct {
	front.Source
	front.Questions
	beside []*front.Unit
}

// isBeside is false for the positions in Fortran's models too, which lie beyond all tags.
func (d dispatcher) isBeside(p front.Pos) bool { return 0 < p.Tag() && p.Tag() <= len(d.beside) }

func (d dispatcher) source(p front.Pos) front.Source {
	if !d.isBeside(p) {
		return d.Source
	}
	return d.beside[p.Tag()-1].Source
}

func (d dispatcher) at(p front.Pos) front.Questions {
	if !d.isBeside(p) {
		return d.Questions
	}
	return d.beside[p.Tag()-1].Questions
}

func (d dispatcher) ofExpr(e front.Expr) front.Questions {
	if e == nil {
		return d.Questions
	}
	return d.at(e.Pos())
}

func (d dispatcher) ofType(t *front.Type) front.Questions {
	for ; t != nil; t = t.Elem {
		if t.Class != nil {
			return d.at(t.Class.Pos)
		} else if t.Enum != nil {
			return d.at(t.Enum.Pos)
		}
	}
	return d.Questions
}

func (d dispatcher) Locate(p front.Pos) front.Location {
	at := d.source(p).Locate(p)
	// The objects of a Fortran module are shared, so they have no tag, and only its users know the file.
	for i := 0; at.Path == "" && p.Tag() == 0 && p.Instance() != 0 && i < len(d.beside); i++ {
		if d.beside[i].Options.Language == front.Fortran {
			at = d.beside[i].Locate(p)
		}
	}
	return at
}

func (d dispatcher) Text(n front.Node) string { return d.source(n.Pos()).Text(n) }

func (d dispatcher) Unexpanded(n front.Node) (string, bool) {
	if source, hasMacros := d.source(n.Pos()).(*pp.Output); hasMacros {
		return source.Unexpanded(n)
	}
	return "", false
}

func (d dispatcher) Eval(e front.Expr) front.Value       { return d.ofExpr(e).Eval(e) }
func (d dispatcher) Int(e front.Expr) (int64, bool)      { return d.ofExpr(e).Int(e) }
func (d dispatcher) SizeOf(t *front.Type) (int64, bool)  { return d.ofType(t).SizeOf(t) }
func (d dispatcher) Complete(t *front.Type) front.Answer { return d.ofType(t).Complete(t) }

func (d dispatcher) Convertible(e front.Expr, to *front.Type) front.Answer {
	return d.ofExpr(e).Convertible(e, to)
}

func (d dispatcher) Conversions(t *front.Type) []*front.Func { return d.ofType(t).Conversions(t) }

func (d dispatcher) Special(t *front.Type, which front.Special) front.Choice {
	return d.ofType(t).Special(t, which)
}

func (d dispatcher) Operator(op front.Op, operands ...*front.Type) front.Choice {
	return d.ofType(operands[0]).Operator(op, operands...)
}

func (d dispatcher) Accessible(member, from front.Object) front.Answer {
	return d.at(member.Declared().Pos).Accessible(member, from)
}

func (d dispatcher) Methods(t *front.Type, name string) []*front.Func {
	return d.ofType(t).Methods(t, name)
}

func (d dispatcher) Instantiations(p front.Pos) []front.Instantiation {
	return d.at(p).Instantiations(p)
}

func (d dispatcher) Indentation(pos front.Pos) (string, bool) {
	if source, hasText := d.source(pos).(*pp.Output); hasText {
		return source.Indentation(pos)
	}
	return "", false
}
