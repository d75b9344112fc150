package suppress

import (
	"bytes"

	fscan "github.com/hpcvet/hpcvet/internal/lang/fortran/scan"
	"github.com/hpcvet/hpcvet/internal/lang/load"
)

// isFortran goes by a file's name. A header may be of either language, so there the marker's own comment decides.
func isFortran(path string, text []byte) bool {
	if load.KindOf(path) == load.Source {
		return load.IsFortran(path)
	}
	before, _, _ := bytes.Cut(text, []byte(ownMarker))
	return bytes.HasSuffix(bytes.TrimRight(before, " \t"), []byte("!"))
}

func scanFortran(path string, text []byte) (l layout) {
	for _, read := range fscan.Layout(path, string(text)) {
		l.lines = append(l.lines, line{offset: read.Start, code: read.Code, continued: read.Continued})
		if read.Comment >= 0 {
			l.comments = append(l.comments, comment{read.Comment, string(text[read.Comment:read.End])})
		}
	}
	return l
}
