package lsp_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hpcvet/hpcvet"
)

// TestMain lets Neovim start the test program as hpcvet.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "lsp" {
		hpcvet.Main(hpcvet.Checks()...)
	}
	os.Exit(m.Run())
}

func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil {
		t.Skip("nvim (0.11 or later) is not on the PATH, so no real client is tried")
	}
	server, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "naïve file.c")
	const before, after = "void f(int x) {\n#pragma omp parallel /* 😀 */ ", "(x)\n  x = 1;\n}\n"
	if err := os.WriteFile(path, []byte(before+"private"+after), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(nvim, "--clean", "--headless", "-l", filepath.Join("testdata", "neovim.lua"), server, path)
	cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+dir, "XDG_CACHE_HOME="+dir)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if text, _ := os.ReadFile(path); string(text) != before+"firstprivate"+after {
		t.Errorf("after the fix the file is:\n%s", text)
	}
}
