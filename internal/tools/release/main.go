// Release builds an archive and a Python wheel of hpcvet for each supported system,
// and a list of their checksums. Run it in the module's root:
//
//	go run ./internal/tools/release -version v1.0.0
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the `name` of the release (default: what git describe says)")
	out := flag.String("o", "dist", "the `folder` for the archives and wheels")
	systems := flag.String("systems", "linux/amd64,linux/arm64,linux/ppc64le,darwin/amd64,darwin/arm64,windows/amd64", "the `list` of systems")
	flag.Parse()
	if err := release(*version, *out, strings.Split(*systems, ",")); err != nil {
		log.Fatal(err)
	}
}

func release(version, out string, systems []string) error {
	if version == "" {
		described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		if err != nil {
			return fmt.Errorf("git cannot name this build, so give -version: %w", err)
		}
		version = strings.TrimSpace(string(described))
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, system := range systems {
		packed, err := packages(version, system)
		if err != nil {
			return fmt.Errorf("%s: %w", system, err)
		}
		for _, f := range packed {
			if err := os.WriteFile(filepath.Join(out, f.name), f.data, 0o666); err != nil {
				return err
			}
			fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(f.data), f.name)
			fmt.Println(filepath.Join(out, f.name))
		}
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums.Bytes(), 0o666)
}

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// stamp is the time of every file, so that the same source gives the same archive.
var stamp = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// packages returns the archive for a system, and its wheel if pip has a name for the system.
func packages(version, system string) ([]file, error) {
	folder := "hpcvet-" + version + "-" + strings.ReplaceAll(system, "/", "-")
	files, err := contents(version, system, folder)
	if err != nil {
		return nil, err
	}
	archive, pack, program := file{name: folder + ".tar.gz"}, tarred, "hpcvet"
	if strings.HasPrefix(system, "windows/") {
		archive.name, pack, program = folder+".zip", zipped, "hpcvet.exe"
	}
	if archive.data, err = pack(files); err != nil {
		return nil, err
	}
	if wheelPlatforms[system] == nil {
		log.Printf("%s gets no wheel, for want of a platform tag", system)
		return []file{archive}, nil
	}
	named := func(name string) file {
		return files[slices.IndexFunc(files, func(f file) bool { return f.name == folder+"/"+name })]
	}
	forPip, err := wheel(version, wheelPlatforms[system], named(program), named("README.md").data)
	return []file{archive, forPip}, err
}

// contents builds the programs, and returns all that an archive holds in its folder.
func contents(version, system, folder string) ([]file, error) {
	goos, goarch, _ := strings.Cut(system, "/")
	programs, err := os.MkdirTemp("", "hpcvet-release")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(programs)
	build := exec.Command("go", "build", "-trimpath", "-o", programs+string(filepath.Separator),
		"-ldflags=-s -w -X github.com/hpcvet/hpcvet/internal/cli.release="+version, "./cmd/...")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return nil, err
	}
	var files []file
	add := func(from fs.FS, root string, mode fs.FileMode) error {
		return fs.WalkDir(from, root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(from, path)
			files = append(files, file{folder + "/" + path, mode, data})
			return err
		})
	}
	err = add(os.DirFS(programs), ".", 0o755)
	for _, root := range []string{"README.md", "docs", "cmake", "examples/heat", "examples/wave", "examples/github"} {
		err = errors.Join(err, add(os.DirFS("."), root, 0o644))
	}
	return files, err
}

func zipped(files []file) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: stamp}
		header.SetMode(f.mode)
		w, err := archive.CreateHeader(header)
		if err == nil {
			_, err = w.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

func tarred(files []file) ([]byte, error) {
	var data bytes.Buffer
	compressor := gzip.NewWriter(&data)
	archive := tar.NewWriter(compressor)
	for _, f := range files {
		err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: stamp})
		if err == nil {
			_, err = archive.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return data.Bytes(), err
}
