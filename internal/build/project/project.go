// Package project decides what to check and how, from the user's options, the
// configuration file, the compile database and the tree itself. The command
// line and the language server share it.
package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/build/compdb"
	"github.com/hpcvet/hpcvet/internal/build/config"
	"github.com/hpcvet/hpcvet/internal/report/baseline"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// Settings is what the user asked for. It wins over the configuration file.
// Paths are absolute or relative to the working folder.
type Settings struct {
	Paths []string // files and folders
	Flags []string // compiler flags

	Config     string // in place of the file that would be found
	NoConfig   bool
	Database   string // a compile database, or its folder
	NoDatabase bool
	PathMap    []string // as OLD=NEW
	Baseline   string
	NoBaseline bool

	Enable, Disable   []string // names of checks, or patterns
	Possible, Strict  bool
	WholeProgram      bool
	Compilers         []compilers.Choice
	OpenACCVersion    int
	RealSystemHeaders bool
}

// Project is settings and configuration put together. Its methods may be
// called at the same time.
type Project struct {
	Settings
	Config *config.Config       // never nil
	Checks []*analysis.Analyzer // those that are switched on
	Dir    string               // the working folder
	// Steady, if set before any search, says that no file comes or goes while the project is open.
	Steady bool
	// Saw, if set, is given the bytes of each source file that Units reads, from any goroutine.
	Saw func(path string, raw []byte)

	allChecks []string
	moves     compdb.PathMap
	baseline  *baseline.Baseline
	database  func() (*compdb.Database, error) // nil, nil if there is none
	modules   moduleIndex
	trees     sync.Map // root folder to *tree
}

// Open reads the configuration and chooses among the checks.
func Open(settings Settings, checks []*analysis.Analyzer) (*Project, error) {
	dir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	p := &Project{Settings: settings, Dir: dir, Config: &config.Config{}, allChecks: Names(checks)}
	p.database = sync.OnceValues(p.readDatabase)
	p.modules.listed = sync.OnceValue(p.listedFortran)
	if err := p.readConfig(); err != nil {
		return nil, err
	}
	if err := p.chooseChecks(checks); err != nil {
		return nil, err
	}
	// A mistake in the flags is reported once, not for each unit.
	if err := new(buildflags.Flags).Add(p.Flags, buildflags.Place{Dir: dir}); err != nil {
		return nil, err
	}
	for _, text := range p.PathMap {
		move, err := compdb.ParseMove(text, dir)
		if err != nil {
			return nil, fmt.Errorf("-path-map %s: %w", text, err)
		}
		p.moves = append(p.moves, move)
	}
	p.mergeConfig()
	if p.Baseline != "" && !p.NoBaseline {
		if p.baseline, err = baseline.Read(p.Abs(p.Baseline)); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Names returns the names of checks.
func Names(checks []*analysis.Analyzer) []string {
	names := make([]string, len(checks))
	for i, check := range checks {
		names[i] = check.Name
	}
	return names
}

// Abs returns the absolute, clean form of a path that the user gave.
func (p *Project) Abs(path string) string { return resolve(p.Dir, path) }

func resolve(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// within reports whether path is the folder dir or lies below it.
func within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}

// start returns the folder from which to look for the project's own files: that
// of the first path, or else the working folder.
func (p *Project) start() string {
	if len(p.Paths) == 0 {
		return p.Dir
	}
	return folderOf(p.Abs(p.Paths[0]))
}

func folderOf(path string) string {
	if isDir(path) {
		return path
	}
	return filepath.Dir(path)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (p *Project) readConfig() (err error) {
	path := p.Settings.Config
	if path == "" && !p.NoConfig {
		path = config.Find(p.start())
	}
	if path != "" {
		p.Config, err = config.Read(p.Abs(path), p.allChecks)
	}
	return err
}

// mergeConfig fills in the settings that the user left open. The file has been validated.
func (p *Project) mergeConfig() {
	c, dir := p.Config, filepath.Dir(p.Config.Path)
	p.Strict = p.Strict || c.Strict
	p.Possible = p.Possible || c.Possible
	p.WholeProgram = p.WholeProgram || c.WholeProgram
	if p.Compilers == nil {
		p.Compilers, _ = c.Compilers()
	}
	if p.OpenACCVersion == 0 && c.OpenACCVersion != "" {
		p.OpenACCVersion, _ = buildflags.OpenACCVersion(c.OpenACCVersion)
	}
	if p.Database == "" && !p.NoDatabase && c.Database != "" {
		p.Database = resolve(dir, c.Database)
	}
	if p.Baseline == "" && c.Baseline != "" {
		p.Baseline = resolve(dir, c.Baseline)
	}
	for _, text := range c.PathMap {
		move, _ := compdb.ParseMove(text, dir)
		p.moves = append(p.moves, move)
	}
}

// chooseChecks keeps the enabled checks, or all, less the disabled ones. An
// -enable option sets the configuration's choice aside.
func (p *Project) chooseChecks(checks []*analysis.Analyzer) error {
	for _, pattern := range slices.Concat(p.Enable, p.Disable) {
		if err := config.CheckPattern(pattern, p.allChecks); err != nil {
			return err
		}
	}
	enable, disable := p.Enable, p.Disable
	if len(enable) == 0 {
		enable, disable = p.Config.Enable, slices.Concat(p.Config.Disable, disable)
	}
	for _, check := range checks {
		fits := func(pattern string) bool { return config.Match(pattern, check.Name) }
		if (len(enable) == 0 || slices.ContainsFunc(enable, fits)) && !slices.ContainsFunc(disable, fits) {
			p.Checks = append(p.Checks, check)
		}
	}
	return nil
}

// Inputs returns the files, other than source, on which a unit's results depend.
func (p *Project) Inputs() []string {
	var inputs []string
	if p.Config.Path != "" {
		inputs = append(inputs, p.Config.Path)
	}
	if db, _ := p.database(); db != nil {
		inputs = append(inputs, db.Path)
	}
	return inputs
}
