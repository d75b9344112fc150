package finding

import (
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

func TestFoldedShowsOneRaceOnce(t *testing.T) {
	here := front.Position{Path: "a.c", Line: 3, Column: 5}
	got := Folded([]Finding{
		{Position: here, Level: Warning, Check: "ompbarrierrace", Message: "data race on 'x': no barrier"},
		{Position: here, Level: Warning, Check: "ompsharedrace", Message: "data race on 'x': shared", Fixes: []Fix{{Title: "private"}}},
		{Position: here, Level: Warning, Check: "ompsharedrace", Message: "data race on 'y': shared"},
		{Position: here, Level: Warning, Check: "ompvalue", Message: "data race on 'x': not a race check"},
	})
	if len(got) != 3 || len(got[0].Notes) != 1 || got[0].Notes[0].Message != "data race on 'x': shared" || len(got[0].Fixes) != 1 {
		t.Errorf("the second finding should be a note and a fix of the first: %+v", got)
	}
}
