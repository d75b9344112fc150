package pp

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/hpcvet/hpcvet/front"
	"github.com/hpcvet/hpcvet/internal/lang/token"
)

// generationBytes bounds the cache, which holds two generations. A file that
// is used again moves to the young one, so shared headers stay however many
// files pass through.
const generationBytes = 24 << 20

// Cache holds lexed files, and the paths that have none, for all workers of a
// process. The zero value is ready to use.
type Cache struct {
	// Overlay, if set, supplies unsaved text in place of a file's contents.
	Overlay func(path string) (text []byte, ok bool)

	mu         sync.Mutex
	young, old map[string]*entry
	youngBytes int
	buffers    [][]token.Token // of outputs that were released
	derived    any
	refreshes  int
}

// Derived returns what another front end keeps beside the cache's files, which
// create makes on the first call, and how often Refresh has been called.
func (c *Cache) Derived(create func() any) (derived any, refreshes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.derived == nil {
		c.derived = create()
	}
	return c.derived, c.refreshes
}

// takeBuffer returns the largest free buffer, or nil.
func (c *Cache) takeBuffer() []token.Token {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.buffers) == 0 {
		return nil
	}
	last := c.buffers[len(c.buffers)-1]
	c.buffers = slices.Delete(c.buffers, len(c.buffers)-1, len(c.buffers))
	return last
}

func (c *Cache) returnBuffer(tokens []token.Token) {
	const longest = 1 << 20 // a rare giant is not worth its memory
	if cap(tokens) == 0 || cap(tokens) > longest {
		return
	}
	clear(tokens) // or they would keep their files' text alive
	c.mu.Lock()
	defer c.mu.Unlock()
	c.buffers = append(c.buffers, tokens[:0])
	slices.SortFunc(c.buffers, func(a, b []token.Token) int { return cap(a) - cap(b) })
}

type entry struct {
	once   sync.Once
	source *source
	err    error
	digest func() Digest
	// These are guarded by Cache.mu.
	loaded  bool
	counted bool // in youngBytes
}

// Text returns a file's text, which Run then need not read again.
func (c *Cache) Text(path string) (string, error) {
	s, err := c.open(path)
	if err != nil {
		return "", err
	}
	return s.text, nil
}

// Refresh forgets the files whose text has changed, and returns their paths. It
// also forgets those that were not there. A long-lived process calls it between runs.
func (c *Cache) Refresh() (changed []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.youngBytes = 0
	c.refreshes++
	for _, generation := range []map[string]*entry{c.young, c.old} {
		for path, e := range generation {
			if !e.loaded || e.source == nil || !c.current(e.source) {
				if delete(generation, path); e.loaded && e.source != nil {
					changed = append(changed, path)
				}
			} else if c.young[path] == e {
				c.youngBytes += e.size()
			}
		}
	}
	return changed
}

func (c *Cache) current(s *source) bool {
	if c.Overlay != nil {
		if text, ok := c.Overlay(s.path); ok {
			return s.info == nil && s.text == string(text)
		}
	}
	info, err := os.Stat(s.path)
	return err == nil && s.info != nil && info.Size() == s.info.Size() && info.ModTime().Equal(s.info.ModTime())
}

func (c *Cache) open(path string) (*source, error) {
	e := c.entry(path)
	return e.source, e.err
}

func (c *Cache) entry(path string) *entry {
	c.mu.Lock()
	e := c.young[path]
	if e == nil {
		if c.young == nil || c.youngBytes > generationBytes {
			c.young, c.old, c.youngBytes = map[string]*entry{}, c.young, 0
		}
		if e = c.old[path]; e == nil {
			e = &entry{}
		}
		delete(c.old, path)
		c.young[path], e.counted = e, false
	}
	ready := e.counted
	c.mu.Unlock()
	if ready {
		return e
	}

	e.once.Do(func() { c.load(e, path) })
	c.mu.Lock()
	defer c.mu.Unlock()
	if !e.counted {
		e.loaded, e.counted = true, true
		c.youngBytes += e.size()
	}
	return e
}

// size estimates the entry's memory once it is lexed.
func (e *entry) size() int {
	const overhead, perTextByte = 400, 5
	if e.source == nil {
		return overhead
	}
	return overhead + perTextByte*len(e.source.text)
}

func (c *Cache) load(e *entry, path string) {
	raw, info, err := c.read(path)
	if e.err = err; err == nil {
		if text, err := decode(raw); err != nil {
			e.err = &fs.PathError{Op: "read", Path: path, Err: err}
		} else {
			e.source = newSource(path, text)
			e.source.info = info
		}
	}
	// Where the text is the bytes, their digest can wait until someone wants it.
	if e.source != nil && e.source.text == string(raw) {
		e.digest = sync.OnceValue(func() Digest { return digestOf(thaw(e.source.text), nil) })
	} else {
		digest := digestOf(raw, err)
		e.digest = func() Digest { return digest }
	}
}

// read returns bytes that the caller may keep.
func (c *Cache) read(path string) ([]byte, fs.FileInfo, error) {
	if c.Overlay != nil {
		if text, ok := c.Overlay(path); ok {
			return bytes.Clone(text), nil, checkSize(path, int64(len(text)))
		}
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if !info.Mode().IsRegular() { // a pipe or device could block for ever
		return nil, nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	if err := checkSize(path, info.Size()); err != nil || info.Size() == 0 {
		return nil, info, err
	}
	raw, err := os.ReadFile(path)
	return raw, info, err
}

func checkSize(path string, size int64) error {
	if size <= token.MaxFileBytes {
		return nil
	}
	return &token.LimitError{At: front.Position{Path: path, Line: 1, Column: 1}, What: "file size in bytes", Limit: token.MaxFileBytes}
}
