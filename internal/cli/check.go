package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"sync"
	"time"

	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/build/project"
	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/cache"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/driver/resultfile"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/output"
	"github.com/hpcvet/hpcvet/internal/rules/exhibits"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// session is one run of a command on a project.
type session struct {
	*Env
	*options
	project   *project.Project
	name      func(string) string // shortens a path for the user
	sources   *textfile.Set
	started   time.Time
	unread    []coverage.Construct // of the files that no unit read
	store     func() *cache.Cache
	driver    *driver.Driver
	fromFiles bool            // the units' results were saved by other runs
	changed   map[string]bool // the files that differ from those of -since
	notices   []string        // what the HTML page lacks
	// again counts the units of the second round, and companions those that were read beside them.
	again, companions int
}

func newSession(env *Env, o *options) (*session, error) {
	started := time.Now()
	o.NoBaseline = o.NoBaseline || o.writeBaseline != "" || o.save != ""
	p, err := project.Open(o.Settings, env.Checks)
	if err != nil {
		return nil, err
	}
	s := &session{Env: env, options: o, project: p, name: namer(p.Dir, o.Paths), sources: &textfile.Set{}, started: started, store: sync.OnceValue(cache.Open)}
	p.Steady = true
	if o.since != "" {
		s.changed, err = p.ChangedSince(o.since)
	}
	return s, err
}

// runCheck is the main command.
func runCheck(env *Env, args []string) (int, error) {
	o := &options{}
	if err := o.parse(env, args, o.checkFlags); err != nil {
		return 0, err
	}
	if o.version {
		fmt.Fprintf(env.Stdout, "hpcvet %s (%s %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		return statusClean, nil
	}
	if err := o.conflict(); err != nil {
		return 0, err
	}
	if err := o.guardOutputs(); err != nil {
		return 0, err
	}
	if o.cpuProfile != "" {
		file, err := os.Create(o.cpuProfile)
		if err != nil {
			return 0, err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return 0, err
		}
		defer pprof.StopCPUProfile()
	}
	s, err := newSession(env, o)
	if err != nil {
		return 0, err
	}
	if s.newDriver(); s.driver.Store != nil {
		s.project.Saw = s.driver.Saw
	}
	plan, err := s.plan()
	if err != nil {
		return 0, err
	}
	var shard resultfile.Shard
	if s.shards > 0 {
		plan.Units, shard = s.takeShard(plan.Units)
	}
	switch {
	case s.save != "":
		return s.saveResults(plan, shard)
	case s.fix && !s.diff:
		return s.checkAndFix(plan)
	}
	return s.report(s.carryOut(plan))
}

// conflict fails if options were given that do not go together.
func (o *options) conflict() error {
	switch {
	case o.jobs < 1:
		return errors.New("-j must be at least 1")
	case o.depfile != "" && o.save == "":
		return errors.New("-depfile needs -save")
	case o.Database != "" && o.NoDatabase:
		return errors.New("-p and -no-database exclude each other")
	case o.save != "" && (o.fix || o.diff || o.writeBaseline != ""):
		return errors.New("-save reports nothing, so it does not go with -fix, -diff or -write-baseline")
	case o.writeBaseline != "" && (o.fix || o.diff || o.shards > 0):
		return errors.New("-write-baseline does not go with -fix, -diff or -shard")
	case o.since != "" && (o.save != "" || o.writeBaseline != ""):
		return errors.New("-since leaves findings out, so it does not go with -save or -write-baseline")
	case o.diff && o.format != "text":
		return errors.New("-diff writes a diff, so it does not go with -format")
	}
	return nil
}

// plan works out the units, and tells the user what is left out.
func (s *session) plan() (*project.Plan, error) {
	if len(s.Paths) == 0 && s.project.Database == "" {
		return nil, errors.New("name the files or folders to check, as in 'hpcvet .'; hpcvet -help lists the options")
	}
	plan, err := s.project.Units()
	if err != nil {
		return nil, err
	}
	for i, problem := range plan.Problems {
		if len(s.Paths) > 0 && problem.Path == s.project.Abs(s.Paths[0]) && errors.Is(problem.Err, os.ErrNotExist) {
			if slices.Contains(commandNames(), s.Paths[0]) {
				return nil, fmt.Errorf("%s is a command, so it goes before the options: hpcvet %[1]s [options]", s.Paths[0])
			}
			plan.Problems[i].Err = fmt.Errorf("%w%s", problem.Err, config.Hint(s.Paths[0], commandNames()))
		}
	}
	if plan.Database != "" && s.project.Database == "" {
		s.advise("using %s", s.name(plan.Database))
	}
	if plan.Unlisted > 0 {
		s.advise("not in the database, and not checked: %s; -no-database checks all", count(plan.Unlisted, "source file"))
	}
	if len(plan.Units)+len(plan.Problems)+plan.Excluded == 0 {
		return nil, errors.New("found no C, C++, CUDA, HIP or Fortran file to check")
	}
	return plan, nil
}

func commandNames() []string {
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}

// advise writes a line that the user may do without.
func (s *session) advise(format string, args ...any) {
	if !s.quiet {
		s.sayf(format, args...)
	}
}

// unreadVariant marks the result of a path that cannot be checked.
const unreadVariant = "unread"

// problemResults returns a failed result for each path that cannot be checked.
func problemResults(plan *project.Plan) []*driver.Result {
	var results []*driver.Result
	for _, problem := range plan.Problems {
		results = append(results, &driver.Result{Path: problem.Path, Variant: unreadVariant, Failures: []string{problem.Err.Error()}})
	}
	return results
}

// carryOut checks the units of a plan.
func (s *session) carryOut(plan *project.Plan) []*driver.Result {
	s.driver.Alone = len(plan.Units) == 1 && s.save == ""
	results := s.check(plan.Units, "checking")
	for _, result := range results {
		if headers := plan.For[result.Path]; headers != nil {
			result.Narrow(headers)
		}
	}
	s.unread = unreadConstructs(plan, results)
	return append(problemResults(plan), results...)
}

// newDriver starts afresh, as is needed when files have changed.
func (s *session) newDriver() {
	d := driver.New(s.project.Checks)
	d.KeepSkips, d.KeepInputs = s.skips, s.save != "" || s.since != ""
	d.Store, s.driver = s.store(), d
	if s.format == output.HTML {
		d.Exhibit(exhibits.Analyzer)
	}
	if s.fix {
		// Keep the very text that is checked, to know if a file changes meanwhile.
		d.Cache.Overlay = func(path string) ([]byte, bool) {
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
				return nil, false
			}
			text, err := s.sources.Text(path)
			return text, err == nil
		}
	}
}

// check returns the results of the units: from the cache, or else by checking them.
func (s *session) check(units []load.Request, doing string) []*driver.Result {
	progress := s.newProgress(doing, len(units))
	defer progress.finish()
	results := s.driver.RememberedAll(units, s.jobs)
	var pending []load.Request
	for i, result := range results {
		if result == nil {
			pending = append(pending, units[i])
		} else {
			progress.step(result)
		}
	}
	if len(pending) == 0 {
		return results
	}
	defer s.driver.Store.Trim()
	var fresh []*driver.Result
	if len(units) > 1 && s.Program != "" && !s.fix && s.cpuProfile == "" {
		fresh = s.checkInWorkers(pending, progress.step)
	}
	if fresh == nil {
		fresh = s.driver.CheckAll(context.Background(), pending, s.jobs, progress.step)
	}
	for i := range results {
		if results[i] == nil {
			results[i], fresh = fresh[0], fresh[1:]
		}
	}
	return results
}

// checkAgain carries out the second round.
func (s *session) checkAgain(units []*driver.Result) []*driver.Result {
	round := driver.SecondRound(units)
	if s.fromFiles {
		s.dropChanged(round)
	}
	s.again, s.companions = len(round.Requests), 0
	for _, request := range round.Requests {
		s.companions += len(request.Beside)
	}
	return round.Merged(units, s.check(round.Requests, "following calls into other files"))
}
