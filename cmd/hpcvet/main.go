// Hpcvet checks OpenMP, OpenACC, CUDA and HIP code.
//
//	hpcvet [options] PATH... [-- COMPILER-FLAGS]
//	hpcvet [options] -p BUILD-DIR [PATH...]
package main

import "github.com/hpcvet/hpcvet"

func main() { hpcvet.Main(hpcvet.Checks()...) }
