package front

// Written returns e without parentheses and the conversions that the compiler adds.
func Written(e Expr) Expr {
	for {
		switch x := e.(type) {
		case *Paren:
			e = x.X
		case *Cast:
			if !x.Implicit {
				return e
			}
			e = x.X
		case *Construct:
			if !x.Implicit || len(x.Args) != 1 {
				return e
			}
			e = x.Args[0]
		default:
			return e
		}
	}
}

// Uncast returns e without the casts and parentheses around it.
func Uncast(e Expr) Expr {
	for {
		cast, ok := Unparen(e).(*Cast)
		if !ok {
			return Unparen(e)
		}
		e = cast.X
	}
}
