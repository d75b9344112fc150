// Package config reads .hpcvet.toml.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/charmap"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/build/compdb"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
	"github.com/hpcvet/hpcvet/internal/spelling"
)

// FileName is the name under which the file is looked for.
const FileName = ".hpcvet.toml"

// Config is the contents of the file. Paths in it are relative to its folder.
type Config struct {
	Version        int               `toml:"version"`
	Enable         []string          `toml:"enable"`
	Disable        []string          `toml:"disable"`
	Possible       bool              `toml:"possible"`
	Strict         bool              `toml:"strict"`
	FailOn         string            `toml:"fail-on"`
	Compiler       any               `toml:"compiler"` // a string, or a list of them
	OpenACCVersion string            `toml:"openacc-version"`
	WholeProgram   bool              `toml:"whole-program"`
	Flags          []string          `toml:"flags"`
	Exclude        []string          `toml:"exclude"`
	Database       string            `toml:"database"`
	PathMap        []string          `toml:"path-map"`
	Baseline       string            `toml:"baseline"`
	Levels         map[string]string `toml:"levels"` // by check
	Spaces         map[string]string `toml:"spaces"` // by macro

	Path string `toml:"-"` // absolute; empty if there is no file
	text []byte
}

// Find returns the path of the file that governs the folder dir, or "".
func Find(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		path := filepath.Join(dir, FileName)
		if _, err := os.Stat(path); err == nil {
			return path
		}
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil || dir == filepath.Dir(dir) {
			return ""
		}
	}
}

// Read reads the file at an absolute path. Checks lists the names that exist.
func Read(path string, checks []string) (*Config, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, checks)
}

// Parse is Read for a text in memory.
func Parse(path string, text []byte, checks []string) (*Config, error) {
	if !utf8.Valid(text) { // TOML is Unicode, but version 1 may be saved as Latin-1
		text, _ = charmap.ISO8859_1.NewDecoder().Bytes(text)
	}
	text = append(bytes.Join(textfile.Lines(text), []byte("\n")), '\n')
	c := &Config{Path: path, text: text}
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(c)
	if err != nil {
		return nil, c.explain(err)
	}
	if err := c.validate(checks); err != nil {
		return nil, err
	}
	return c, nil
}

// explain turns an error of the TOML library into one about our keys.
func (c *Config) explain(err error) error {
	kinds := map[string]reflect.Kind{}
	for field := range reflect.TypeFor[Config]().Fields() {
		if key := field.Tag.Get("toml"); len(key) > 1 {
			kinds[key] = field.Type.Kind()
		}
	}
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, column := unknown.Errors[0].Position()
		key := strings.Join(unknown.Errors[0].Key(), ".")
		return fmt.Errorf("%s:%d:%d: unknown key %q%s", c.Path, line, column, key, Hint(key, slices.Sorted(maps.Keys(kinds))))
	}
	decode, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %s", c.Path, strings.TrimPrefix(err.Error(), "toml: "))
	}
	line, column := decode.Position()
	message := strings.TrimPrefix(decode.Error(), "toml: ")
	if lines := textfile.Lines(c.text); line <= len(lines) && column <= len(lines[line-1]) {
		message = textfile.NameCharacter(message, lines[line-1][column-1:])
	}
	if key := decode.Key(); len(key) > 0 && strings.HasPrefix(message, "cannot ") {
		shapes := map[reflect.Kind]string{
			reflect.Bool: "true or false", reflect.Int: "a number", reflect.String: "a string in quotes",
			reflect.Slice: `a list of strings, such as ["a", "b"]`, reflect.Map: "a table of strings",
		}
		if shape, ok := shapes[kinds[key[0]]]; ok {
			message = fmt.Sprintf("%s must be %s", key[0], shape)
		}
	}
	return fmt.Errorf("%s:%d:%d: %s", c.Path, line, column, message)
}

// Hint returns a clause that suggests the candidate nearest to word, or "".
func Hint(word string, candidates []string) string {
	if nearest := spelling.Nearest(word, slices.Values(candidates)); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

func (c *Config) validate(checks []string) error {
	var first error
	check := func(key, value string, err error) {
		if err != nil && first == nil {
			first = fmt.Errorf("%s:%d: %s: %w", c.Path, c.lineOf(key, value), key, err)
		}
	}
	if c.Version > 1 || c.Version < 0 {
		check("version", "", fmt.Errorf("this hpcvet reads version 1, not %d", c.Version))
	}
	for _, pattern := range c.Enable {
		check("enable", pattern, CheckPattern(pattern, checks))
	}
	for _, pattern := range c.Disable {
		check("disable", pattern, CheckPattern(pattern, checks))
	}
	for _, pattern := range slices.Sorted(maps.Keys(c.Levels)) {
		check("levels", pattern, CheckPattern(pattern, checks))
		check("levels", pattern, CheckLevel(c.Levels[pattern]))
	}
	for _, macro := range slices.Sorted(maps.Keys(c.Spaces)) {
		_, err := spaceAttributes(c.Spaces[macro])
		check("spaces", macro, err)
	}
	for _, pattern := range c.Exclude {
		if !doublestar.ValidatePattern(pattern) {
			check("exclude", pattern, fmt.Errorf("%q is not a valid pattern", pattern))
		}
	}
	for _, move := range c.PathMap {
		_, err := compdb.ParseMove(move, "/")
		check("path-map", move, err)
	}
	if c.FailOn != "" {
		check("fail-on", "", CheckFailOn(c.FailOn))
	}
	if _, err := c.Compilers(); err != nil {
		check("compiler", "", err)
	}
	if c.OpenACCVersion != "" {
		_, err := buildflags.OpenACCVersion(c.OpenACCVersion)
		check("openacc-version", "", err)
	}
	check("flags", "", new(buildflags.Flags).Add(c.Flags, buildflags.Place{Dir: filepath.Dir(c.Path)}))
	return first
}

// Compilers returns the compilers that the file names.
func (c *Config) Compilers() ([]compilers.Choice, error) {
	list, isList := c.Compiler.([]any)
	name, isName := c.Compiler.(string)
	if isUnset := c.Compiler == nil || isName && name == ""; !isList && !isUnset {
		list = []any{c.Compiler}
	}
	var names []string
	for _, item := range list {
		name, ok := item.(string)
		if !ok {
			return nil, errors.New(`it must be a string in quotes, or a list such as ["gcc", "clang"]`)
		}
		names = append(names, name)
	}
	if names == nil {
		return nil, nil
	}
	return compilers.Choose(strings.Join(names, ","))
}

// lineOf returns the first line, from the one that sets a key, that holds value.
func (c *Config) lineOf(key, value string) int {
	keyLine := 0
	for i, line := range textfile.Lines(c.text) {
		line = bytes.TrimLeft(line, " \t[\"'")
		if keyLine == 0 && bytes.HasPrefix(line, []byte(key)) {
			keyLine = i + 1
		}
		if keyLine > 0 && !bytes.HasPrefix(line, []byte("#")) && bytes.Contains(line, []byte(value)) {
			return i + 1
		}
	}
	return max(keyLine, 1)
}

// Match reports whether a check's name fits a pattern, in which * stands for any text.
func Match(pattern, check string) bool {
	ok, _ := doublestar.Match(pattern, check)
	return ok
}

// CheckPattern fails if the pattern fits none of the checks.
func CheckPattern(pattern string, checks []string) error {
	if slices.ContainsFunc(checks, func(check string) bool { return Match(pattern, check) }) {
		return nil
	}
	return fmt.Errorf("no check is named %q%s", pattern, Hint(pattern, checks))
}

// CheckLevel fails if the word is not the name of a level.
func CheckLevel(word string) error {
	if word != "error" && word != "warning" {
		return fmt.Errorf(`%q is neither "error" nor "warning"`, word)
	}
	return nil
}

// CheckFailOn fails if the word is no value of -fail-on.
func CheckFailOn(word string) error {
	if word != "unchecked" && CheckLevel(word) != nil {
		return fmt.Errorf(`%q is none of "error", "warning" and "unchecked"`, word)
	}
	return nil
}

// SpaceMacros returns the definitions, as "NAME=attributes", that Spaces stands for.
func (c *Config) SpaceMacros() []string {
	var macros []string
	for _, name := range slices.Sorted(maps.Keys(c.Spaces)) {
		attributes, _ := spaceAttributes(c.Spaces[name])
		macros = append(macros, name+"="+attributes)
	}
	return macros
}

func spaceAttributes(space string) (string, error) {
	var attributes []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(space, "-", " ")) {
		switch word {
		case "host", "device", "global", "shared", "constant", "managed":
			attributes = append(attributes, "__"+word+"__")
		case "kernel":
			attributes = append(attributes, "__global__")
		case "inline", "static":
			attributes = append(attributes, word)
		default:
			return "", fmt.Errorf("%q is none of host, device, kernel, shared, constant, managed, inline and static", word)
		}
	}
	return strings.Join(attributes, " "), nil
}

// Excludes reports whether the file at an absolute path, or a folder above it, is excluded.
func (c *Config) Excludes(path string) bool {
	if len(c.Exclude) == 0 {
		return false
	}
	name, err := filepath.Rel(filepath.Dir(c.Path), path)
	if err != nil {
		return false
	}
	name = filepath.ToSlash(name)
	return slices.ContainsFunc(c.Exclude, func(pattern string) bool {
		pattern = strings.TrimSuffix(pattern, "/")
		// As in .gitignore, a pattern without a slash fits at any depth.
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		return doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
	})
}
