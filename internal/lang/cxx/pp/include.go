package pp

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

// header is what an #include asks for.
type header struct {
	name   string
	angled bool
	next   bool // #include_next
	once   bool // #import
	forced bool // -include, which starts in the working folder
}

type searchDir struct {
	path              string
	quoteOnly, system bool
}

func searchPath(config *Config) []searchDir {
	dirs := make([]searchDir, 0, len(config.QuoteDirs)+len(config.IncludeDirs)+len(config.SystemDirs))
	for _, path := range config.QuoteDirs {
		dirs = append(dirs, searchDir{path: path, quoteOnly: true})
	}
	for _, path := range config.IncludeDirs {
		if !slices.Contains(config.SystemDirs, path) {
			dirs = append(dirs, searchDir{path: path})
		}
	}
	for _, path := range config.SystemDirs {
		dirs = append(dirs, searchDir{path: path, system: true})
	}
	return dirs
}

// headerName reads "name" or <name>. Anything else is the name of a macro that
// was not seen, and is looked for in vain like a project's header.
func headerName(tokens []token.Token) (h header, rest []token.Token) {
	if len(tokens) == 0 {
		return header{}, nil
	}
	if text := tokens[0].Text; tokens[0].Kind == token.String {
		return header{name: text[1 : len(text)-1], angled: text[0] == '<'}, tokens[1:]
	}
	end := slices.IndexFunc(tokens, func(t token.Token) bool { return t.Kind == token.Greater })
	if tokens[0].Kind != token.Less || end < 0 {
		return header{name: join(tokens)}, nil
	}
	return header{name: join(tokens[1:end]), angled: true}, tokens[end+1:]
}

func (p *preprocessor) include(d *directive, hash token.Token) {
	tokens := p.expandLine(p.source.operands(d))
	h, _ := headerName(tokens)
	p.recycle(tokens)
	h.next, h.once = d.kind == includeNextDirective, d.kind == importDirective
	if h.name != "" {
		p.includeHeader(h, hash)
	}
}

func (p *preprocessor) includeModel(name string) {
	if !slices.Contains(p.ModelHeaders, name) {
		p.steps += len(p.ModelHeaders)
		p.ModelHeaders = append(p.ModelHeaders, name)
		p.Models.Include(name)
		p.modelEpoch++
	}
}

func (p *preprocessor) includeHeader(h header, at token.Token) {
	if p.includes++; p.includes > token.MaxIncludes {
		p.exceed(at, "the number of #include lines read", token.MaxIncludes)
	}
	found, modelled := p.find(h)
	if modelled {
		p.includeModel(h.name)
		return
	}
	doubt := p.doubt
	if found.source == nil {
		p.noteMissing(h, at)
		found, doubt = p.findTemplate(h), token.Doubtful
	}
	s := found.source
	if s == nil {
		return
	}
	_, seen := p.fileIDs[s.path]
	if seen && h.once || p.readOnce(s) {
		return
	}
	if len(p.includers) == token.MaxIncludeDepth {
		p.exceed(at, "include depth", token.MaxIncludeDepth)
	}
	origin := front.ProjectHeader
	if found.system || p.files[p.file].origin == front.SystemHeader {
		origin = front.SystemHeader
	}
	id := p.register(s, origin)
	p.lexOrFail(s)
	p.includers = append(p.includers, p.cursor)
	p.cursor = cursor{source: s, file: id, doubt: doubt, groupBase: len(p.groups), nextDir: found.nextDir}
	if !seen {
		p.reserve(0)
	}
}

func (p *preprocessor) register(s *source, origin front.Origin) int32 {
	if id, seen := p.fileIDs[s.path]; seen {
		return id
	}
	p.Files = append(p.Files, s.path)
	id := int32(len(p.files))
	p.fileIDs[s.path] = id
	p.files = append(p.files, file{source: s, origin: origin})
	return id
}

func (p *preprocessor) lexOrFail(s *source) {
	if s.lexOnce.Do(s.lex); s.tooLong {
		panic(&token.LimitError{At: s.position(s.lexemes[len(s.lexemes)-1].offset), What: "the number of tokens", Limit: token.MaxTokens})
	}
}

// readOnce reports whether the file has said #pragma once, under any path.
func (p *preprocessor) readOnce(s *source) bool {
	return slices.ContainsFunc(p.onceFiles[len(s.text)], func(other *source) bool {
		return other.path == s.path || other.info != nil && s.info != nil && os.SameFile(other.info, s.info)
	})
}

func (p *preprocessor) noteMissing(h header, at token.Token) {
	if !h.angled && p.files[p.file].origin != front.SystemHeader {
		p.Incomplete = true
	}
	p.spend(&at, len(p.Missing))
	if !slices.ContainsFunc(p.Missing, func(m front.MissingHeader) bool { return m.Name == h.name && m.System == h.angled }) {
		p.Missing = append(p.Missing, front.MissingHeader{Position: p.position(at), Name: h.name, System: h.angled})
	}
}

// foundHeader is the outcome of a search; source is nil if it failed.
type foundHeader struct {
	source  *source
	dir     string
	system  bool
	nextDir int
}

// find looks for a header. A model stands in for the library's own copy on any
// path, but not for a project's "memory.h" that only shares its name.
func (p *preprocessor) find(h header) (found foundHeader, modelled bool) {
	modelled = p.Models.Exists(h.name)
	if modelled && !p.config.RealSystemHeaders && (h.angled || strings.Contains(h.name, "/")) {
		return found, true
	}
	p.eachCandidate(h, func(path string, place foundHeader) bool {
		if place.source = p.open(path); place.source != nil {
			found = place
		}
		return place.source == nil
	})
	if modelled {
		return found, found.source == nil || !p.config.RealSystemHeaders && (found.system || p.isLibraryDir(found.dir))
	}
	if found.source == nil && p.config.FindHeader != nil && !h.next {
		if path, ok := p.config.FindHeader(h.name, p.files[p.file].path, h.angled); ok {
			found.source = p.open(path)
		}
	}
	return found, false
}

// templateSuffixes are those of the files from which a build writes a header.
var templateSuffixes = [...]string{".in", ".cmake"}

// findTemplate looks for the file from which the build writes a missing header. What the build fills in stays unknown, but the rest is of use.
func (p *preprocessor) findTemplate(h header) (found foundHeader) {
	for _, suffix := range templateSuffixes {
		if found.source == nil && !h.angled && !p.options.FlagsKnown {
			found, _ = p.find(header{name: h.name + suffix})
		}
	}
	return found
}

// isLeftToBuild reports whether a #define or #undef is one that a build fills in, in the template of a header.
func (s *source) isLeftToBuild(d *directive) bool {
	isTemplate := slices.Contains(templateSuffixes[:], filepath.Ext(s.path))
	return isTemplate && (d.kind == undefDirective || slices.ContainsFunc(s.operands(d), func(l lexeme) bool { return strings.ContainsAny(s.spell(l), "@$") }))
}

// eachCandidate visits the paths where a header may be, until visit returns false.
func (p *preprocessor) eachCandidate(h header, visit func(path string, place foundHeader) bool) {
	name := strings.ReplaceAll(h.name, `\`, "/")
	if filepath.IsAbs(name) {
		visit(filepath.Clean(name), foundHeader{dir: filepath.Dir(name)})
		return
	}
	if h.forced && !visit(filepath.Clean(name), foundHeader{dir: "."}) {
		return
	}
	first := 0
	if h.next {
		first = p.nextDir
	} else if !h.angled {
		dir := filepath.Dir(p.files[p.file].path)
		if !visit(filepath.Join(dir, name), foundHeader{dir: dir, nextDir: p.nextDir}) {
			return
		}
	}
	for i := first; i < len(p.searchPath); i++ {
		dir := p.searchPath[i]
		if p.steps += 8; dir.quoteOnly && h.angled {
			continue
		}
		path := filepath.Join(dir.path, name)
		if h.next && path == p.files[p.file].path {
			continue
		}
		if !visit(path, foundHeader{dir: dir.path, system: dir.system, nextDir: i + 1}) {
			return
		}
	}
}

// open returns the file at a path, or nil. One that cannot be read counts as missing.
func (p *preprocessor) open(path string) *source {
	if id, seen := p.fileIDs[path]; seen {
		return p.files[id].source
	}
	s, err := p.cache.open(path)
	if limit, ok := errors.AsType[*token.LimitError](err); ok {
		panic(limit)
	}
	return s
}

// isLibraryDir reports whether a folder holds the headers of a toolkit or of the C or C++ library.
func (p *preprocessor) isLibraryDir(dir string) bool {
	for _, name := range [...]string{"cuda_runtime.h", "hip_runtime.h", "omp.h", "openacc.h", "mpi.h", "stdio.h", "iostream", "Kokkos_Core.hpp"} {
		if s, _ := p.cache.open(filepath.Join(dir, name)); s != nil {
			return true
		}
	}
	return false
}

// findResource looks for the file of an #embed, which need not be text.
func (p *preprocessor) findResource(h header) (resource string, found bool) {
	p.eachCandidate(h, func(path string, _ foundHeader) bool {
		s, err := p.cache.open(path)
		resource, found = path, s != nil || errors.Is(err, textfile.ErrBinary)
		return !found
	})
	return resource, found
}
