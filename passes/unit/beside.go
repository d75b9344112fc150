package unit

import (
	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/driver/host"
	"github.com/hpcvet/hpcvet/internal/report/finding"
)

// Other returns one of the readings of u.Beside, with the results of the passes
// that u's analyzer requires. They must be passes without facts. Nothing is reported in it.
func (u *Reading) Other(other *front.Unit) (*Reading, error) {
	own := hostOf(u.Pass)
	pass := *u.Pass
	pass.ResultOf = map[*analysis.Analyzer]any{Analyzer: &host.Package{
		Readings: []*front.Unit{other}, Possible: own.Possible, Strict: own.Strict, Report: func(*analysis.Pass, finding.Finding) {},
	}}
	return &Reading{Unit: other, Pass: &pass}, runRequired(pass)
}

func runRequired(pass analysis.Pass) (err error) {
	for _, pass.Analyzer = range pass.Analyzer.Requires {
		if _, done := pass.ResultOf[pass.Analyzer]; done {
			continue
		}
		if err = runRequired(pass); err != nil {
			return err
		}
		if pass.ResultOf[pass.Analyzer], err = pass.Analyzer.Run(&pass); err != nil {
			return err
		}
	}
	return nil
}
