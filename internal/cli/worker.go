package cli

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/output"
	"github.com/hpcvet/hpcvet/internal/rules/exhibits"
)

// The driver recovers from a panic, but Go cannot recover from a stack overflow
// or from running out of memory. So several units are checked in a second
// process, the worker. If it dies, the unit that killed it is reported, and a
// new worker goes on with the rest.

// workerVariable is set in the environment of a worker.
const workerVariable = "HPCVET_WORKER"

// job is what a worker reads from its standard input.
type job struct {
	Settings                        project.Settings
	Units                           []load.Request
	Jobs                            int
	KeepSkips, KeepInputs, Remember bool
	Exhibits                        bool
}

// event is what a worker writes when it begins a unit, and with the result when it ends one.
type event struct {
	Unit   int
	Result *driver.Result
}

// runWorker is the main function of a worker.
func runWorker(env *Env, _ []string) (int, error) {
	var j job
	if err := gob.NewDecoder(env.Stdin).Decode(&j); err != nil {
		return 0, fmt.Errorf("%s is set, but the standard input holds no job: %w", workerVariable, err)
	}
	p, err := project.Open(j.Settings, env.Checks)
	if err != nil {
		return 0, err
	}
	p.Steady = true
	for i := range j.Units {
		p.LendHeaders(&j.Units[i])
	}
	encoder := gob.NewEncoder(env.Stdout)
	os.Stdout = os.Stderr // what a check prints must not mix with the events
	ctx, stop := context.WithCancelCause(context.Background())
	defer stop(nil)
	var mu sync.Mutex
	d := driver.New(p.Checks)
	if d.KeepSkips, d.KeepInputs = j.KeepSkips, j.KeepInputs; j.Remember {
		d.Store = cache.Open()
	}
	if j.Exhibits {
		d.Exhibit(exhibits.Analyzer)
	}
	d.CheckEach(ctx, j.Units, j.Jobs, func(i int, result *driver.Result) {
		if result != nil {
			result.Detach()
			result.Request = nil // the supervisor has it
		}
		mu.Lock()
		defer mu.Unlock()
		if err := encoder.Encode(event{i, result}); err != nil {
			stop(err)
		}
	})
	return statusClean, context.Cause(ctx)
}

// supervisor gathers results from workers.
type supervisor struct {
	*session
	units   []load.Request
	results []*driver.Result
	done    func(*driver.Result)
}

// checkInWorkers returns the results of the units, or nil if no worker can be started.
func (s *session) checkInWorkers(units []load.Request, done func(*driver.Result)) []*driver.Result {
	v := &supervisor{s, units, make([]*driver.Result, len(units)), done}
	all := make([]int, len(units))
	for i := range all {
		all[i] = i
	}
	if !v.finish(all, s.jobs) {
		return nil
	}
	return v.results
}

// finish starts workers until each of the units has a result.
func (v *supervisor) finish(pending []int, jobs int) bool {
	for len(pending) > 0 {
		unfinished, cause := v.work(pending, jobs)
		switch {
		case len(unfinished) == 1:
			unit := v.units[unfinished[0]]
			v.results[unfinished[0]] = &driver.Result{Path: unit.Path, Variant: unit.Variant, Failures: []string{"internal error: " + cause}}
			v.done(v.results[unfinished[0]])
		case len(unfinished) > 1 && (jobs == 1 || !v.finish(unfinished, 1)): // one at a time shows which it was
			return false
		}
		before := len(pending)
		if pending = slices.DeleteFunc(pending, func(i int) bool { return v.results[i] != nil }); len(pending) == before {
			return false
		}
	}
	return true
}

// work runs one worker on some units. If it dies, work returns those that it
// was checking, and the cause.
func (v *supervisor) work(indexes []int, jobs int) (unfinished []int, cause string) {
	j := job{Settings: v.Settings, Jobs: jobs, KeepSkips: v.driver.KeepSkips, KeepInputs: v.driver.KeepInputs, Remember: v.driver.Store != nil}
	j.Settings.NoBaseline, j.Exhibits = true, v.format == output.HTML
	for _, i := range indexes {
		j.Units = append(j.Units, v.units[i])
	}
	var input, stderr bytes.Buffer
	if gob.NewEncoder(&input).Encode(j) != nil {
		return nil, ""
	}
	worker := &exec.Cmd{Path: v.Program, Args: os.Args[:1], Env: append(os.Environ(), workerVariable+"=1"), Stdin: &input, Stderr: &stderr}
	events, err := worker.StdoutPipe()
	if err != nil || worker.Start() != nil {
		return nil, ""
	}
	for decoder := gob.NewDecoder(events); ; {
		var e event
		if decoder.Decode(&e) != nil || e.Unit < 0 || e.Unit >= len(indexes) {
			break
		}
		if i := indexes[e.Unit]; e.Result == nil {
			unfinished = append(unfinished, i)
		} else {
			unfinished = slices.DeleteFunc(unfinished, func(other int) bool { return other == i })
			v.results[i], e.Result.Request = e.Result, &v.units[i]
			v.done(e.Result)
		}
	}
	io.Copy(io.Discard, events)
	if err = worker.Wait(); len(unfinished) == 0 {
		v.Stderr.Write(stderr.Bytes())
		return nil, ""
	}
	return unfinished, causeOfDeath(stderr.String(), err)
}

// causeOfDeath picks from the runtime's long report its verdict and the innermost function.
func causeOfDeath(report string, exit error) string {
	_, rest, ok := strings.Cut(report, "fatal error: ")
	if !ok {
		return fmt.Sprint("the process that checked it ended with ", exit)
	}
	cause, _, _ := strings.Cut(rest, "\n")
	if _, frames, ok := strings.Cut(rest, "[running]:\n"); ok {
		frame, _, _ := strings.Cut(frames, "\n")
		cause += " in " + frame[:max(strings.LastIndex(frame, "("), 0)]
	}
	return cause
}
