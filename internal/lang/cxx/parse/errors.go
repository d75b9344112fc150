package parse

import (
	"fmt"
	"slices"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// failure is a syntax error: what was expected, and where.
type failure struct {
	at       int
	expected string
}

// fail breaks the cursor, which yields EOF until it is mended.
func (p *parser) fail(expected string) {
	if !p.broken {
		p.broken, p.kind, p.failure = true, token.EOF, failure{p.at, expected}
	}
}

// mend goes on at a token after a syntax error.
func (p *parser) mend(at int) {
	p.broken, p.peeked = false, nil
	p.seek(at)
}

func (p *parser) failureMessage() string {
	found := p.tokens[p.failure.at]
	if found.Kind == token.PragmaEnd || found.Kind == token.EOF {
		return p.failure.expected + " is missing at the end of the directive"
	}
	return fmt.Sprintf("%s must stand where '%s' is", p.failure.expected, found.Text)
}

// invalid counts an ordinary error. Those are the compiler's to report, unless they are inside a directive.
func (p *parser) invalid(pos front.Pos, format string, args ...any) {
	if p.broken {
		return
	}
	p.errors++
	if p.directive != nil {
		p.fault(front.Fault{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
}

// invalidIf is invalid for an error that is certain, and a doubt otherwise.
func (p *parser) invalidIf(certain bool, pos front.Pos, format string, args ...any) {
	if certain {
		p.invalid(pos, format, args...)
	} else {
		p.doubts++
	}
}

func (p *parser) fault(fault front.Fault) {
	faults := p.directive.Faults
	if !slices.Contains(faults[max(0, len(faults)-8):], fault) {
		p.directive.Faults = append(faults, fault)
	}
}

// heed takes over the outcome of a replay.
func (p *parser) heed(outcome front.Answer, pos front.Pos, format string, args ...any) {
	if outcome != front.Yes {
		p.invalidIf(outcome == front.No, pos, format, args...)
	}
}

// mark is a state to which the parser can be rewound.
type mark struct {
	at, errors, doubts, faults int
	packs                      packUse
}

func (p *parser) mark() mark {
	m := mark{at: p.at, errors: p.errors, doubts: p.doubts, packs: p.packs.used}
	if p.directive != nil {
		m.faults = len(p.directive.Faults)
	}
	return m
}

// forgive forgets the errors and doubts since the mark.
func (p *parser) forgive(m mark) {
	p.errors, p.doubts = m.errors, m.doubts
	if p.directive != nil {
		p.directive.Faults = p.directive.Faults[:m.faults]
	}
}

func (p *parser) rewind(m mark) {
	p.forgive(m)
	p.mend(m.at)
	p.packs.used = m.packs
}

func (p *parser) outcomeSince(m mark) front.Answer {
	switch {
	case p.errors > m.errors && !p.broken:
		return front.No
	case p.doubts > m.doubts || p.broken:
		return front.Maybe
	}
	return front.Yes
}

// reading names one way to read ambiguous text.
type reading uint8

const (
	asType reading = iota
	asParameters
	asArguments
	asTemplateArgs
	asCondition
)

type attempt struct {
	at, instance int32
	as           reading
}

// try is the one way to speculate: it keeps what parse read if that succeeds,
// and rewinds otherwise. Failures are remembered, so nested tries cannot multiply.
func (p *parser) try(as reading, parse func() bool) bool {
	key := attempt{int32(p.at), int32(p.instance), as}
	if p.broken || p.failedTries[key] {
		return false
	}
	m := p.mark()
	if parse() && !p.broken {
		return true
	}
	p.rewind(m)
	p.failedTries[key] = true
	return false
}

// skipped counts a place that was not understood, once however often it is replayed.
func (p *parser) skipped(at int, cause string) bool {
	if p.skippedAt[at] {
		return false
	}
	p.skippedAt[at] = true
	p.unit.Stats.Skipped = append(p.unit.Stats.Skipped, front.Skip{Pos: front.MakePos(at, 0), Cause: cause})
	return true
}

// recoverAt gives up on the tokens from first up to resume. Their words may
// have been declared there, so none of them counts as undeclared later.
func (p *parser) recoverAt(first, resume int) {
	if p.directive != nil {
		p.fault(front.Fault{Pos: p.posAt(p.failure.at), Message: p.failureMessage()})
	}
	fresh := p.skipped(p.failure.at, "syntax: expected "+p.failure.expected)
	if p.body != nil {
		p.body.recovered = true
	} else if fresh {
		p.unit.Stats.SkippedDeclarations++
	}
	for at := first; at < resume && fresh; at++ {
		if p.tokens[at].Kind == token.Ident {
			p.skippedNames[p.tokens[at].Text] = true
		}
	}
	p.doubts++
	p.mend(resume)
}

// endOfBadText finds where to go on after a statement or declaration that
// failed: past its semicolon or body, or at the next directive or closing brace.
// In a function, a block that follows the failure is left to be parsed.
func (p *parser) endOfBadText(first int) int {
	for at := first; ; at = p.after(at) {
		switch p.kindAt(at) {
		case token.EOF:
			return at
		case token.Semicolon:
			return at + 1
		case token.RBrace, token.DirectiveStart, token.PragmaEnd:
			if at > first {
				return at
			}
		case token.If, token.For, token.While, token.Switch, token.Return, token.Namespace, token.Template:
			if at > first && at == p.failure.at {
				return at
			}
		case token.LBrace:
			if p.body != nil && at > first && at == p.failure.at {
				return at
			}
			end := p.after(at)
			if following := p.kindAt(end); end > p.failure.at && (following.IsWord() || following == token.Tilde) {
				return end
			}
		}
	}
}

// recoveringGroup is enclosed for a group whose failure costs only what is inside it. It reports whether all went well.
func (p *parser) recoveringGroup(parse func()) bool {
	if p.broken {
		return false
	}
	first, scope := p.at, p.scope
	if p.kind != token.LParen && p.kind != token.LBrace {
		p.fail("'('")
		return false
	}
	p.enclosed(parse)
	if p.broken && p.closers[first] != 0 {
		p.scope = scope
		p.recoverAt(first, p.after(first))
		return false
	}
	return !p.broken
}
