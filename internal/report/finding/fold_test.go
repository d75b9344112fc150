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

func TestFoldedShowsACallOnce(t *testing.T) {
	call := front.Position{Path: "a.c", Line: 3, Column: 5}
	raceOn := func(name string, line, calls int) Finding {
		notes := append(make([]Note, calls), Note{Position: front.Position{Path: "b.c", Line: line}, Cause: true})
		return Finding{Position: call, Level: Warning, Check: "ompcallrace", Message: "data race on '" + name + "': shared", Notes: notes}
	}
	races := []Finding{raceOn("deep", 1, 2), raceOn("near", 2, 1), raceOn("deeper", 3, 3)}
	if got := Folded(races[:2]); len(got) != 2 {
		t.Errorf("two races should stay apart: %+v", got)
	}
	got := Folded(races)
	if len(got) != 1 || got[0].Message != races[1].Message || len(got[0].Notes) != 4 || got[0].Notes[3].Position.Line != 3 {
		t.Errorf("the nearest race should have a note for each other: %+v", got)
	}
}
