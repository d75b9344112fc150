package models

import (
	"strings"
	"testing"

	"github.com/hpcvet/hpcvet/front"
)

func text(decls []Decl) string {
	var all []string
	for _, decl := range decls {
		all = append(all, decl.Text)
	}
	return strings.Join(all, "\n")
}

func TestEveryKeyIsFound(t *testing.T) {
	hashed := &index{text: declarationsText}
	hashed.hash()
	for _, x := range []*index{{text: declarationsText}, {text: macrosText}, hashed} {
		offset := 0
		for line := range strings.Lines(x.text) {
			key, found := x.keyAt(offset), false
			for e := range x.find(key) {
				found = found || e.offset == offset
			}
			if !found {
				t.Fatalf("the search misses %s", line)
			}
			offset += len(line)
		}
		for _, absent := range []string{"", " ", "mallo", "~"} {
			for e := range x.find(absent) {
				t.Errorf("%q finds %v", absent, e)
			}
		}
	}
}

func TestOnlyIncludedHeadersAreSeen(t *testing.T) {
	s := NewSet(&front.Options{Language: front.CXX, GPU: front.CUDA})
	if s.Find("", "__syncthreads") == nil || s.Find("", "cudaMalloc") == nil {
		t.Error("a CUDA unit lacks the runtime")
	}
	if s.Find("", "omp_get_wtime") != nil || s.Find("", "hipMalloc") != nil || s.Find("thrust", "sort") != nil {
		t.Error("a CUDA unit sees a header that it did not include")
	}
	if !s.Include("omp.h") || s.Find("", "omp_get_wtime") == nil {
		t.Error("omp.h was not included")
	}
	if !s.Include("thrust/iterator/zip_iterator.h") || s.Find("thrust", "sort") == nil {
		t.Error("a header in a modelled folder was not included")
	}
	if s.Include("hdf5.h") || s.Exists("cuda/kernels.cuh") || NewSet(&front.Options{}).Exists("vector") {
		t.Error("a header without a model is said to have one")
	}
}

func TestDeclarationsFitTheUnit(t *testing.T) {
	c, gpu := NewSet(&front.Options{}), NewSet(&front.Options{Language: front.CXX, GPU: front.CUDA})
	c.Include("math.h")
	c.Include("cuda_runtime.h")
	if got := text(c.Find("", "sqrt")); got != "double sqrt(double);" {
		t.Errorf("C has %s", got)
	}
	if got := text(gpu.Find("", "sqrt")); !strings.Contains(got, "__host__ __device__ float sqrt(float);") {
		t.Errorf("CUDA has %s", got)
	}
	if strings.Contains(text(c.Find("", "cudaMemcpyAsync")), "=") || !strings.Contains(text(gpu.Find("", "cudaMemcpyAsync")), "stream = 0") {
		t.Error("default arguments belong in C++ only")
	}
	for standard, want := range map[int]bool{2017: false, 2020: true} {
		s := NewSet(&front.Options{Language: front.CXX, Standard: standard})
		s.Include("utility")
		if got := text(s.Find("std", "swap")); strings.Contains(got, "constexpr ") != want {
			t.Errorf("the standard of %d has %s", standard, got)
		}
	}
}

func TestNamesOfOneDeclarationShareIt(t *testing.T) {
	s := NewSet(&front.Options{Language: front.CXX, GPU: front.CUDA})
	enum, constant := s.Find("", "cudaMemcpyKind"), s.Find("", "cudaMemcpyDefault")
	if len(enum) != 1 || len(constant) != 1 || enum[0] != constant[0] {
		t.Errorf("got %v and %v", enum, constant)
	}
	if got := text(s.Find("", "std")); got != "namespace std {}" {
		t.Errorf("std is %s", got)
	}
}

func TestPartial(t *testing.T) {
	s := NewSet(&front.Options{})
	if s.Include("omp.h"); s.Partial() {
		t.Error("omp.h is said to be partial")
	}
	if s.Include("stdio.h"); !s.Partial() {
		t.Error("stdio.h is said to be complete")
	}
}

func TestMacro(t *testing.T) {
	s := NewSet(&front.Options{})
	if _, ok := s.Macro("INT_MAX"); ok {
		t.Error("INT_MAX is defined without limits.h")
	}
	s.Include("limits.h")
	if got, _ := s.Macro("INT_MAX"); got != "INT_MAX 2147483647" {
		t.Errorf("got %q", got)
	}
}

func BenchmarkFind(b *testing.B) {
	s := NewSet(&front.Options{Language: front.CXX, GPU: front.CUDA})
	for b.Loop() {
		s.Macro("index")
		s.Find("", "index")
	}
}
