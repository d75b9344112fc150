// Package inputs records all that a unit's result depends on, besides its
// request: the files that were read, the paths that were sought, and the answers
// to searches in the project. It tells later whether all that is still the same.
package inputs

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/hpcvet/hpcvet/internal/build/buildflags"
	"github.com/hpcvet/hpcvet/internal/lang/cxx/pp"
	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// Inputs lists what was looked at. Saved results hold it.
type Inputs struct {
	Paths    []string // sorted
	Searches []Search // sorted
	// Sum is a digest of all that was seen. It is "" if a file changed while the unit was read.
	Sum string
}

// Search is a question to the project.
type Search struct {
	// Unit is 0 for the request itself, and else counts its companions from 1.
	Unit           int
	Kind           Kind
	Name, Includer string
}

// Kind says what a search is for.
type Kind uint8

const (
	QuotedHeader Kind = iota
	AngledHeader
	Module
)

// Recorder notes the inputs of one unit.
type Recorder struct {
	mu       sync.Mutex
	files    map[string]pp.Digest
	answers  map[Search]string
	unsteady bool
}

// Record changes a request so that what is looked at for it is noted.
func Record(request *load.Request) *Recorder {
	r := &Recorder{files: map[string]pp.Digest{}, answers: map[Search]string{}}
	r.watch(request, 0)
	request.Beside = slices.Clone(request.Beside)
	for i := range request.Beside {
		r.watch(&request.Beside[i].Request, i+1)
	}
	return r
}

func (r *Recorder) watch(request *load.Request, unit int) {
	request.Note = func(path string, seen pp.Digest) { note(r, r.files, path, seen) }
	if find := request.FindHeader; find != nil {
		request.FindHeader = func(name, includer string, angled bool) (string, bool) {
			path, ok := find(name, includer, angled)
			search := Search{unit, QuotedHeader, name, includer}
			if angled {
				search.Kind = AngledHeader
			}
			note(r, r.answers, search, answer(path, nil, ok))
			return path, ok
		}
	}
	if find := request.FindModule; find != nil {
		request.FindModule = func(name, user string) (string, *buildflags.Flags, bool) {
			path, flags, ok := find(name, user)
			note(r, r.answers, Search{unit, Module, name, user}, answer(path, flags, ok))
			return path, flags, ok
		}
	}
}

func note[K, V comparable](r *Recorder, seen map[K]V, key K, value V) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if earlier, known := seen[key]; known && earlier != value {
		r.unsteady = true
	}
	seen[key] = value
}

func answer(path string, flags *buildflags.Flags, found bool) string {
	switch {
	case !found:
		return ""
	case flags == nil:
		return path
	}
	return fmt.Sprintf("%s %#v", path, *flags)
}

// Inputs returns what has been noted.
func (r *Recorder) Inputs() *Inputs {
	r.mu.Lock()
	defer r.mu.Unlock()
	in := &Inputs{Paths: slices.Sorted(maps.Keys(r.files))}
	in.Searches = slices.SortedFunc(maps.Keys(r.answers), func(a, b Search) int {
		return cmp.Or(a.Unit-b.Unit, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Includer, b.Includer))
	})
	if !r.unsteady {
		in.Sum = in.sum(func(path string) pp.Digest { return r.files[path] }, func(s Search) string { return r.answers[s] })
	}
	return in
}

func (in *Inputs) sum(digestOf func(string) pp.Digest, answerTo func(Search) string) string {
	h := sha256.New()
	alike := map[pp.Digest][]string{}
	for _, path := range in.Paths {
		digest := digestOf(path)
		if h.Write(digest[:]); digest == (pp.Digest{}) {
			continue
		}
		// To #pragma once, a link to a file is not a copy of it.
		if others := alike[digest]; others != nil {
			fmt.Fprint(h, slices.IndexFunc(others, func(other string) bool { return sameFile(path, other) }))
		}
		alike[digest] = append(alike[digest], path)
	}
	for _, search := range in.Searches {
		io.WriteString(h, answerTo(search)+"\x00")
	}
	return hex.EncodeToString(h.Sum(nil))
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}

// Survey looks at each path once, for all units. Its methods may be called at the same time.
type Survey struct {
	Files   *pp.Cache
	digests sync.Map
}

// Digest returns what a path held when it was first asked for.
func (s *Survey) Digest(path string) pp.Digest {
	digest, known := s.digests.Load(path)
	if !known {
		digest, _ = s.digests.LoadOrStore(path, s.Files.Digest(path))
	}
	return digest.(pp.Digest)
}

// Saw notes the bytes of a file, so that it need not be read.
func (s *Survey) Saw(path string, raw []byte) {
	s.digests.LoadOrStore(path, pp.Digest(sha256.Sum256(raw)))
}

// Hold reports whether a request would meet the same inputs now. In may be nil.
func (in *Inputs) Hold(request *load.Request, now *Survey) bool {
	return in != nil && in.Sum == in.sum(now.Digest, func(s Search) string {
		asker := request
		if s.Unit > 0 && s.Unit <= len(request.Beside) {
			asker = &request.Beside[s.Unit-1].Request
		}
		switch {
		case s.Kind == Module && asker.FindModule != nil:
			return answer(asker.FindModule(s.Name, s.Includer))
		case s.Kind != Module && asker.FindHeader != nil:
			path, ok := asker.FindHeader(s.Name, s.Includer, s.Kind == AngledHeader)
			return answer(path, nil, ok)
		}
		return ""
	})
}
