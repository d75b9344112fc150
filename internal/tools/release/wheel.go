package main

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// wheelPlatforms holds pip's tags for each system. The program is static, so any C library will do.
var wheelPlatforms = map[string][]string{
	"linux/amd64":   {"manylinux_2_17_x86_64", "manylinux2014_x86_64", "musllinux_1_1_x86_64"},
	"linux/arm64":   {"manylinux_2_17_aarch64", "manylinux2014_aarch64", "musllinux_1_1_aarch64"},
	"linux/ppc64le": {"manylinux_2_17_ppc64le", "manylinux2014_ppc64le", "musllinux_1_1_ppc64le"},
	"darwin/amd64":  {"macosx_12_0_x86_64"},
	"darwin/arm64":  {"macosx_12_0_arm64"},
	"windows/amd64": {"win_amd64"},
	"windows/arm64": {"win_arm64"},
}

//go:embed launcher.py
var launcher []byte

var (
	releaseName = regexp.MustCompile(`^v?(\d+(?:\.\d+)+|\d+$)(?:-?(a|b|rc)(?:lpha|eta)?\.?(\d+))?((?:[-+].*)?)$`)
	separators  = regexp.MustCompile(`[^a-z0-9]+`)
)

// pythonVersion spells the name of a release as Python's packages must. What has no such spelling becomes a local version.
func pythonVersion(name string) string {
	public, local := "0", strings.ToLower(name)
	// A number without a v may be a commit.
	if parts := releaseName.FindStringSubmatch(local); parts != nil && strings.ContainsAny(local, "v.") {
		public, local = parts[1]+parts[2]+parts[3], parts[4]
	}
	if local = strings.Trim(separators.ReplaceAllString(local, "."), "."); local != "" {
		return public + "+" + local
	}
	return public
}

// wheel packs a program as a script of a Python package, which pip puts on the PATH.
func wheel(version string, platforms []string, program file, readme []byte) (file, error) {
	version = pythonVersion(version)
	stem := "hpcvet-" + version
	description := "Wheel-Version: 1.0\nGenerator: hpcvet-release\nRoot-Is-Purelib: false\n"
	platforms = slices.Sorted(slices.Values(platforms))
	for _, platform := range platforms {
		description += "Tag: py3-none-" + platform + "\n"
	}
	metadata := fmt.Appendf(nil, "Metadata-Version: 2.1\nName: hpcvet\nVersion: %s\nSummary: Finds bugs in OpenMP, OpenACC, CUDA and HIP code\n"+
		"Description-Content-Type: text/markdown\n\n%s", version, readme)
	files := []file{
		{"hpcvet/__init__.py", 0o644, nil},
		{"hpcvet/__main__.py", 0o644, launcher},
		{stem + ".data/scripts/" + path.Base(program.name), 0o755, program.data},
		{stem + ".dist-info/METADATA", 0o644, metadata},
		{stem + ".dist-info/WHEEL", 0o644, []byte(description)},
	}
	var record bytes.Buffer
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		fmt.Fprintf(&record, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	recordName := stem + ".dist-info/RECORD"
	record.WriteString(recordName + ",,\n")
	data, err := zipped(append(files, file{recordName, 0o644, record.Bytes()}))
	return file{name: stem + "-py3-none-" + strings.Join(platforms, ".") + ".whl", data: data}, err
}
