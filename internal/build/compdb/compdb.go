// Package compdb reads compile_commands.json. It never runs a command.
package compdb

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/source/jsonplace"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
	"github.com/hpcvet/hpcvet/internal/spec/compilers"
)

// FileName is the name that build systems give the database.
const FileName = "compile_commands.json"

// Database is the entries of a compile database, in its order.
type Database struct {
	Path    string
	Entries []Entry

	text []byte
}

// Entry is one compilation of a file.
type Entry struct {
	File string // absolute, on this machine

	place     buildflags.Place
	command   string
	arguments []string
	offset    int
}

// Read reads the database at an absolute path.
func Read(path string, moves PathMap) (*Database, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text, moves)
}

// Parse reads the text of the database at path. Commands are read later, by Flags.
func Parse(path string, text []byte, moves PathMap) (*Database, error) {
	db := &Database{Path: path, text: text}
	ids := newIdentities(filepath.Dir(path))
	decoder := json.NewDecoder(bytes.NewReader(text))
	if first, err := decoder.Token(); err != nil {
		return nil, jsonplace.Wrap(path, text, 0, err)
	} else if first != json.Delim('[') {
		return nil, jsonplace.At(path, text, 0, "a compile database is a JSON array of entries")
	}
	for decoder.More() {
		start := len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], ", \t\r\n"))
		var raw struct {
			Directory string   `json:"directory"`
			File      string   `json:"file"`
			Command   string   `json:"command"`
			Arguments []string `json:"arguments"`
		}
		if err := decoder.Decode(&raw); err != nil {
			return nil, jsonplace.Wrap(path, text, start, err)
		}
		switch {
		case raw.File == "":
			return nil, jsonplace.At(path, text, start, `the entry has no "file"`)
		case raw.Command == "" && len(raw.Arguments) == 0:
			return nil, jsonplace.At(path, text, start, `the entry has neither "command" nor "arguments"`)
		}
		// The folder keeps its first spelling, since that tells how the command is quoted.
		place := buildflags.Place{Dir: raw.Directory, Map: moves.Apply}
		if !buildflags.IsAbs(raw.Directory) {
			place.Dir = filepath.Join(filepath.Dir(path), strings.ReplaceAll(raw.Directory, `\`, "/"))
		}
		place.Identify = func(program string) compilers.Choice { return ids.of(program, len(moves) == 0) }
		db.Entries = append(db.Entries, Entry{place.Resolve(raw.File), place, raw.Command, raw.Arguments, start})
	}
	if _, err := decoder.Token(); err != nil {
		return nil, jsonplace.Wrap(path, text, 0, err)
	}
	if rest := bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return nil, jsonplace.At(path, text, len(text)-len(rest), "text follows the array of entries")
	}
	return db, nil
}

// Flags reads the command of one of the database's entries.
func (db *Database) Flags(entry Entry) (flags buildflags.Flags, err error) {
	argv := entry.arguments
	if len(argv) == 0 {
		argv, err = buildflags.SplitCommand(entry.command, entry.place.Dir)
	}
	if err == nil {
		flags, err = buildflags.Command(argv, entry.place)
	}
	if err != nil {
		return flags, jsonplace.At(db.Path, db.text, entry.offset, "%v", err)
	}
	return flags, nil
}

// PathMap moves paths from the machine that wrote a database to this one.
type PathMap []Move

// Move replaces the folder Old, written with forward slashes, by New.
type Move struct{ Old, New string }

// ParseMove reads OLD=NEW. A relative NEW is taken from the folder dir.
func ParseMove(text, dir string) (Move, error) {
	from, to, ok := strings.Cut(text, "=")
	if !ok || from == "" {
		return Move{}, errors.New("write it as OLD=NEW")
	}
	if !buildflags.IsAbs(from) {
		return Move{}, fmt.Errorf("%s is not an absolute path", from)
	}
	from = filepath.ToSlash(buildflags.Place{}.Resolve(from))
	return Move{strings.TrimSuffix(from, "/"), buildflags.Place{Dir: dir}.Resolve(to)}, nil
}

// Apply moves a clean, absolute path by the longest folder that holds it.
func (m PathMap) Apply(path string) string {
	slashed, moved, longest := filepath.ToSlash(path), path, -1
	for _, move := range m {
		n := len(move.Old)
		if n <= longest || n > len(slashed) || n < len(slashed) && slashed[n] != '/' {
			continue
		}
		// Windows paths, known by their drive, do not mind case.
		if slashed[:n] == move.Old || strings.Index(move.Old, ":") == 1 && strings.EqualFold(slashed[:n], move.Old) {
			moved, longest = filepath.Join(move.New, slashed[n:]), n
		}
	}
	return moved
}
