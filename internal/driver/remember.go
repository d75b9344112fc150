package driver

import (
	"flag"
	"fmt"
	"io"
	"slices"

	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/driver/inputs"
	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// shelf holds the results of units and of link steps.
var shelf cache.Shelf[Result]

// survey returns what the driver has seen of the files. A driver that uses it serves one state of the project.
func (d *Driver) survey() *inputs.Survey {
	d.surveyOnce.Do(func() { d.surveyed.Files = d.Cache })
	return &d.surveyed
}

// Saw spares the driver a second look at a file that has just been read.
func (d *Driver) Saw(path string, raw []byte) { d.survey().Saw(path, raw) }

// Unchanged reports whether checking the unit of a result with Inputs would read the same again.
func (d *Driver) Unchanged(r *Result) bool { return r.Inputs.Hold(r.Request, d.survey()) }

// Remembered returns the result that an earlier run had for a request, if all
// that it looked at is the same now. Otherwise it returns nil.
func (d *Driver) Remembered(request load.Request) *Result {
	if d.Store == nil {
		return nil
	}
	result := shelf.Get(d.Store, d.keyOf(request))
	if result == nil || !result.Inputs.Hold(&request, d.survey()) {
		return nil
	}
	if result.Request = &request; !d.KeepInputs {
		result.Inputs = nil
	}
	return result
}

// RememberedAll is Remembered for several requests at a time.
func (d *Driver) RememberedAll(requests []load.Request, jobs int) []*Result {
	found := make([]*Result, len(requests))
	if d.Store != nil {
		inParallel(len(requests), jobs, func(i int) { found[i] = d.Remembered(requests[i]) })
	}
	return found
}

// remember stores a result. A failure may be the machine's, so it is not stored.
func (d *Driver) remember(request load.Request, result *Result) {
	if result.Detach(); len(result.Failures) == 0 && result.Inputs.Sum != "" {
		shelf.Put(d.Store, d.keyOf(request), result)
	}
}

// keyOf takes in the main file too, so that the results of several branches can lie side by side.
func (d *Driver) keyOf(request load.Request) cache.Key {
	return d.Store.Key(func(w io.Writer) {
		digest := d.survey().Digest(request.Path)
		w.Write(digest[:])
		io.WriteString(w, d.settings())
		describe(w, request)
	})
}

// describe writes all of a request that may change its result.
func describe(w io.Writer, request load.Request) {
	for _, companion := range request.Beside {
		fmt.Fprintf(w, "%q", companion.Keys)
		describe(w, companion.Request)
	}
	fmt.Fprint(w, request.FindHeader != nil, request.FindModule != nil)
	request.FindHeader, request.FindModule, request.Note, request.Beside, request.Urgent = nil, nil, nil, nil, false
	fmt.Fprintf(w, "%#v", request)
}

// describeSettings names the checks, with their flags.
func (d *Driver) describeSettings() string {
	words := []string{fmt.Sprint(d.KeepSkips, d.Alone, d.Cache.Overlay != nil)}
	for _, a := range d.order {
		words = append(words, fmt.Sprint(a.Name, slices.Contains(d.checks, a)))
		a.Flags.VisitAll(func(f *flag.Flag) { words = append(words, f.Name, f.Value.String()) })
	}
	return fmt.Sprintf("%q", words)
}

// linkKey names the link step of units, which sees nothing of them but their paths and facts.
// It reports false if the step is not to be stored.
func (d *Driver) linkKey(units []*Result, options LinkOptions) (cache.Key, bool) {
	isLive := func(f Fact) bool { return f.value != nil }
	if d.Store == nil || len(units) < 2 || slices.ContainsFunc(units, func(r *Result) bool { return slices.ContainsFunc(r.Facts, isLive) }) {
		return cache.Key{}, false
	}
	return d.Store.Key(func(w io.Writer) {
		fmt.Fprint(w, "link", d.settings(), options)
		for _, unit := range units {
			io.WriteString(w, unit.Path+"\x00")
			for _, fact := range unit.Facts {
				fmt.Fprintln(w, fact.Analyzer, fact.Index, len(fact.Data))
				w.Write(fact.Data)
			}
		}
	}), true
}
