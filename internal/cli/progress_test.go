package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyInLongRunsAndIsWiped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var short, long strings.Builder
		p := startProgress(&short, "checking", 3, time.Now())
		time.Sleep(quietStart - time.Millisecond)
		if p.finish(); short.Len() > 0 {
			t.Errorf("a short run shows %q", &short)
		}
		p = startProgress(&long, "checking", 3, time.Now())
		p.step(nil)
		time.Sleep(2*time.Second + time.Millisecond)
		if p.finish(); !strings.HasSuffix(long.String(), clearLine+"checking: 1 of 3 units, 2 s"+clearLine) {
			t.Errorf("a long run shows %q", &long)
		}
	})
}
