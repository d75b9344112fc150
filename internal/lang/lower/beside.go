package lower

// ShareNames makes p use the same stand-ins as another program, for the members
// of unknown types and for the state of libraries, so that their code can call each other.
func (p *Program) ShareNames(with *Program) { p.fields, p.states = with.fields, with.states }
