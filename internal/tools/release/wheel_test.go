package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestPythonVersion(t *testing.T) {
	for name, want := range map[string]string{
		"v1.0.0": "1.0.0", "1.2": "1.2", "v2": "2", "v1.0.0-rc.1": "1.0.0rc1", "v1.0.0-beta2": "1.0.0b2",
		"v1.0.0-3-g287a2b7-dirty": "1.0.0+3.g287a2b7.dirty", "287a2b7": "0+287a2b7", "1234567": "0+1234567", "Nightly_7": "0+nightly.7",
	} {
		if got := pythonVersion(name); got != want {
			t.Errorf("%s is %s, want %s", name, got, want)
		}
	}
}

func TestWheelRecordsEachFile(t *testing.T) {
	packed, err := wheel("v1.2.3", wheelPlatforms["windows/amd64"], file{name: "folder/hpcvet.exe", data: []byte("program")}, []byte("# hpcvet"))
	if err != nil || packed.name != "hpcvet-1.2.3-py3-none-win_amd64.whl" {
		t.Fatal(packed.name, err)
	}
	archive, err := zip.NewReader(bytes.NewReader(packed.data), int64(len(packed.data)))
	if err != nil {
		t.Fatal(err)
	}
	const recordName = "hpcvet-1.2.3.dist-info/RECORD"
	want := ""
	for _, f := range archive.File {
		if data, _ := fs.ReadFile(archive, f.Name); f.Name != recordName {
			sum := sha256.Sum256(data)
			want += fmt.Sprintf("%s,sha256=%s,%d\n", f.Name, base64.RawURLEncoding.EncodeToString(sum[:]), len(data))
		}
	}
	record, _ := fs.ReadFile(archive, recordName)
	if string(record) != want+recordName+",,\n" || !strings.Contains(want, "hpcvet-1.2.3.data/scripts/hpcvet.exe,") {
		t.Errorf("the record is\n%s\nand the files are\n%s", record, want)
	}
}

// TestPipInstalls releases for this system, and uses the wheel in a fresh environment outside the checkout.
func TestPipInstalls(t *testing.T) {
	dir, system := t.TempDir(), runtime.GOOS+"/"+runtime.GOARCH
	if testing.Short() || runtime.GOOS == "windows" || wheelPlatforms[system] == nil {
		t.Skip("it builds a release for a Unix system that has wheels")
	}
	if said, err := exec.Command("python3", "-m", "venv", filepath.Join(dir, "env")).CombinedOutput(); err != nil {
		t.Skipf("it needs python3 with venv: %v %s", err, said)
	}
	t.Chdir("../../..")
	if err := release("v1.2.3", filepath.Join(dir, "dist"), []string{system}); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(filepath.Join(dir, "wave"), os.DirFS("examples/wave")); err != nil {
		t.Fatal(err)
	}
	run := func(status int, want, program string, args ...string) {
		t.Helper()
		command := exec.Command(filepath.Join(dir, "env", "bin", program), args...)
		command.Dir, command.Env = dir, []string{"HOME=" + dir, "PATH=/usr/bin:/bin", "PIP_DISABLE_PIP_VERSION_CHECK=1"}
		if said, err := command.CombinedOutput(); command.ProcessState.ExitCode() != status || !strings.Contains(string(said), want) {
			t.Fatalf("%s %s: %v, want status %d and %q in\n%.2000s", program, args, err, status, want, said)
		}
	}
	run(0, "hpcvet-1.2.3", "pip", "install", "--no-index", "--find-links", "dist", "hpcvet")
	run(0, "hpcvet v1.2.3", "hpcvet", "-version")
	run(1, "<!doctype html>", "hpcvet", "-format=html", "wave")
	run(1, "[omplooprace]", "python", "-m", "hpcvet", "wave")
	run(0, "Successfully uninstalled", "pip", "uninstall", "-y", "hpcvet")
	if _, err := os.Stat(filepath.Join(dir, "env", "bin", "hpcvet")); err == nil {
		t.Error("the program is still there")
	}
}
