// Package resultfile stores the results of checked units, to be linked later.
//
// A file is a line that names the format and its version, a checksum of the
// rest, and a gob of Contents.
package resultfile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"

	"github.com/hpcvet/hpcvet/internal/driver"
	"github.com/hpcvet/hpcvet/internal/driver/coverage"
	"github.com/hpcvet/hpcvet/internal/source/textfile"
)

const magic = "hpcvet results "

// Version is that of the format. Fields may be added to Contents and to the facts
// within it. Any other change needs a new one, and a migration in Decode.
const Version = "2"

// Contents is what one run stores.
type Contents struct {
	Settings Settings
	Shard    Shard
	Paths    []string // as the user gave them; they decide the configuration, and how files are named
	Units    []*driver.Result
	// Unread holds the constructs of the files in those folders that none of the units read.
	Unread []coverage.Construct
}

// Settings is how the units were checked. Files that are linked must agree in it, as far as their builds allow.
type Settings struct {
	Build            string   // of hpcvet, for messages
	Checks           []string // that were run
	Known            []string // all that the build has
	Possible, Strict bool
}

// Shard names one share of a list of units. Count is 0 for a whole list.
type Shard struct {
	Index, Count int
	List         uint32 // a checksum of the whole list
}

// Encode returns the bytes of a file. It detaches the units' facts.
func Encode(c *Contents) ([]byte, error) {
	for _, unit := range c.Units {
		unit.Detach()
	}
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(c); err != nil {
		return nil, err
	}
	head := binary.BigEndian.AppendUint32([]byte(magic+Version+"\n"), crc32.ChecksumIEEE(body.Bytes()))
	return append(head, body.Bytes()...), nil
}

// Write stores the contents at path.
func Write(path string, c *Contents) error {
	data, err := Encode(c)
	if err != nil {
		return err
	}
	return textfile.Replace(path, data, 0o644)
}

// Recognises reports whether data is a file of results, even a damaged one.
func Recognises(data []byte) bool { return bytes.HasPrefix(data, []byte(magic)) }

// Decode reads the bytes of a file.
func Decode(data []byte) (*Contents, error) {
	head, rest, whole := bytes.Cut(data, []byte("\n"))
	found, ours := bytes.CutPrefix(head, []byte(magic))
	switch {
	case !ours && !strings.HasPrefix(magic, string(data)):
		return nil, errors.New("not a file of results; hpcvet -save writes those")
	case bytes.HasSuffix(found, []byte("\r")):
		return nil, errors.New("its line ends were changed on the way; copy it as a binary file")
	case whole && string(found) != Version && string(found) != "1":
		return nil, fmt.Errorf("its format has version %.20q, and this hpcvet reads up to version %s", found, Version)
	case len(rest) < 4 || binary.BigEndian.Uint32(rest) != crc32.ChecksumIEEE(rest[4:]):
		return nil, errors.New("the file is cut short or damaged")
	}
	c := &Contents{}
	if err := gob.NewDecoder(bytes.NewReader(rest[4:])).Decode(c); err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	if string(found) == "1" {
		migrateFrom1(c)
	}
	return c, nil
}

// agree reports whether two runs made the same choices among the checks that both builds have.
func agree(a, b Settings) bool {
	within := func(a, b Settings) bool {
		return !slices.ContainsFunc(a.Checks, func(name string) bool { return slices.Contains(b.Known, name) && !slices.Contains(b.Checks, name) })
	}
	return a.Possible == b.Possible && a.Strict == b.Strict && within(a, b) && within(b, a)
}

// Merge reads files, and returns their units in the order of a single run. It
// fails unless they have the same settings, only checks that are among the known
// ones, and every shard if they have one.
func Merge(paths, known []string) (*Contents, error) {
	merged := &Contents{}
	shards := map[int]string{}
	for i, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		c, err := Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if i == 0 {
			merged.Settings, merged.Shard = c.Settings, c.Shard
		}
		unknown := slices.IndexFunc(c.Settings.Checks, func(name string) bool { return !slices.Contains(known, name) })
		switch {
		case unknown >= 0:
			return nil, fmt.Errorf("%s: written by %s with the check %q, which this program lacks", path, c.Settings.Build, c.Settings.Checks[unknown])
		case !agree(c.Settings, merged.Settings):
			return nil, fmt.Errorf("%s and %s were written with different checks or a different -strict or -possible", paths[0], path)
		case c.Shard.Count != merged.Shard.Count || c.Shard.List != merged.Shard.List:
			return nil, fmt.Errorf("%s and %s are not shards of the same run", paths[0], path)
		case c.Shard.Count > 0 && shards[c.Shard.Index] != "":
			return nil, fmt.Errorf("%s and %s are both shard %d/%d", shards[c.Shard.Index], path, c.Shard.Index, c.Shard.Count)
		}
		shards[c.Shard.Index] = path
		merged.Settings.Checks, merged.Settings.Known = joined(merged.Settings.Checks, c.Settings.Checks), joined(merged.Settings.Known, c.Settings.Known)
		merged.Paths = append(merged.Paths, c.Paths...)
		merged.Unread = append(merged.Unread, c.Unread...)
		merged.Units = append(merged.Units, c.Units...)
	}
	for k := 1; k <= merged.Shard.Count; k++ {
		if shards[k] == "" {
			return nil, fmt.Errorf("shard %d/%d is missing", k, merged.Shard.Count)
		}
	}
	compare := func(a, b *driver.Result) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Variant, b.Variant))
	}
	slices.SortStableFunc(merged.Units, compare)
	merged.Units = slices.CompactFunc(merged.Units, func(a, b *driver.Result) bool { return compare(a, b) == 0 })
	return merged, nil
}

func joined(a, b []string) []string {
	if slices.Equal(a, b) {
		return a
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

// RecognisesDepfile reports whether data has the shape that Depfile gives: a target, and one file on each further line.
func RecognisesDepfile(data []byte) bool {
	rule, ended := strings.CutSuffix(string(data), "\n")
	lines := strings.Split(strings.ReplaceAll(rule, `\ `, ""), " \\\n  ")
	return ended && strings.HasSuffix(lines[0], ":") && !slices.ContainsFunc(lines, func(line string) bool { return strings.ContainsAny(line, " \n") })
}

// Depfile returns a rule for Make or Ninja that makes target depend on the files.
func Depfile(target string, files []string) []byte {
	escape := strings.NewReplacer(" ", `\ `, "#", `\#`, "$", "$$")
	var text strings.Builder
	text.WriteString(escape.Replace(target) + ":")
	for _, file := range slices.Compact(slices.Sorted(slices.Values(files))) {
		text.WriteString(" \\\n  " + escape.Replace(file))
	}
	return []byte(text.String() + "\n")
}
