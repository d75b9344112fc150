package cli

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/hpcvet/hpcvet/internal/driver/resultfile"
	"github.com/hpcvet/hpcvet/internal/lang/load"
	"github.com/hpcvet/hpcvet/internal/report/baseline"
)

// guardOutputs fails if an option would replace a file of another kind, as
// "hpcvet -save *.c" would the first source.
func (o *options) guardOutputs() error {
	named := map[string]string{}
	for _, output := range []struct {
		option, path, kind string
		holds              func([]byte) bool
	}{
		{"-write-baseline", o.writeBaseline, "baseline", baseline.Recognises},
		{"-save", o.save, "file of results", resultfile.Recognises},
		{"-depfile", o.depfile, "list of dependencies", resultfile.RecognisesDepfile},
		{"-cpuprofile", o.cpuProfile, "profile", isProfile},
	} {
		info, err := os.Stat(output.path)
		if output.path == "" || err == nil && !info.Mode().IsRegular() && !info.IsDir() {
			continue // a device or a pipe has nothing to lose
		}
		path, _ := filepath.Abs(output.path)
		if other := named[path]; other != "" {
			return fmt.Errorf("%s and %s both name %s", other, output.option, output.path)
		}
		named[path] = output.option
		data, err := os.ReadFile(output.path)
		switch {
		case errors.Is(err, os.ErrNotExist):
		case err != nil:
			return fmt.Errorf("%s: %w", output.option, err)
		case len(data) == 0 && load.KindOf(output.path) == load.NotSource, len(data) > 0 && output.holds(data):
		default:
			return fmt.Errorf("%s would replace %s, which is no %s; name another file, or delete this one", output.option, output.path, output.kind)
		}
	}
	return nil
}

// isProfile reports whether data is a CPU profile, which names its units.
func isProfile(data []byte) bool {
	const largest = 64 << 20
	unzipped, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return false
	}
	profile, _ := io.ReadAll(io.LimitReader(unzipped, largest))
	return bytes.Contains(profile, []byte("2\x07samples2\x05count2\x03cpu2\x0bnanoseconds"))
}
