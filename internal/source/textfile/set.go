package textfile

import "sync"

// Set reads each file once, and keeps its text. Its methods may be called at
// the same time.
type Set struct {
	// Overlay, if set, supplies unsaved text in place of a file's contents.
	Overlay func(path string) (text []byte, ok bool)

	files sync.Map // path to *file
}

type file struct {
	text  func() ([]byte, error)
	lines func() [][]byte
}

func (s *Set) file(path string) *file {
	if known, ok := s.files.Load(path); ok {
		return known.(*file)
	}
	f := &file{text: sync.OnceValues(func() ([]byte, error) { return s.Peek(path) })}
	f.lines = sync.OnceValue(func() [][]byte {
		text, _ := f.text()
		return Lines(text)
	})
	known, _ := s.files.LoadOrStore(path, f)
	return known.(*file)
}

// Peek returns the present text of a file, and does not keep it.
func (s *Set) Peek(path string) ([]byte, error) {
	if s.Overlay != nil {
		if text, ok := s.Overlay(path); ok {
			return text, nil
		}
	}
	return Read(path)
}

// Text returns the text that a file had when it was first asked for.
func (s *Set) Text(path string) ([]byte, error) { return s.file(path).text() }

// Line returns line n of a file, counted from 1, or nil if there is none.
func (s *Set) Line(path string, n int) []byte {
	if lines := s.file(path).lines(); 1 <= n && n <= len(lines) {
		return lines[n-1]
	}
	return nil
}
