package cli

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hpcvet/hpcvet/internal/driver"
)

// progress shows on one line of a terminal how far a long run has come. It goes
// by the clock, so that the line also moves while one large unit is checked.
type progress struct {
	done    atomic.Int64
	stop    chan struct{}
	drawing sync.WaitGroup
}

const (
	redrawEvery = 200 * time.Millisecond
	quietStart  = 2 * redrawEvery // a run that ends sooner shows nothing
	clearLine   = "\r\x1b[K"
)

func (s *session) newProgress(doing string, total int) *progress {
	if total == 0 || s.quiet || !isTerminal(s.Stderr) {
		return &progress{}
	}
	return startProgress(s.Stderr, doing, total, s.started)
}

func startProgress(w io.Writer, doing string, total int, started time.Time) *progress {
	p := &progress{stop: make(chan struct{})}
	p.drawing.Go(func() {
		drawn := false
		for next := time.Until(started.Add(quietStart)); ; next = redrawEvery {
			select {
			case <-time.After(max(next, redrawEvery)):
				fmt.Fprintf(w, "%s%s: %d of %s, %.0f s", clearLine, doing, p.done.Load(), count(total, "unit"), time.Since(started).Seconds())
				drawn = true
			case <-p.stop:
				if drawn {
					fmt.Fprint(w, clearLine)
				}
				return
			}
		}
	})
	return p
}

func (p *progress) step(*driver.Result) { p.done.Add(1) }

// finish wipes the line.
func (p *progress) finish() {
	if p.stop != nil {
		close(p.stop)
		p.drawing.Wait()
	}
}
