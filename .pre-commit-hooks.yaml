- id: hpcvet
  name: hpcvet
  description: Check OpenMP, OpenACC, CUDA and HIP code in C, C++ and Fortran.
  entry: hpcvet
  language: golang
  files: '(?i)\.(c|cc|cp|cpp|cxx|c\+\+|cppm|ccm|cxxm|c\+\+m|ixx|cu|hip|h|hh|hpp|hxx|h\+\+|cuh|f|for|ftn|fpp|f77|f90|f95|f03|f08|f18|f23|cuf)$'
  # One process sees all the files, so that it can link them.
  require_serial: true
