- id: hpcvet
  name: hpcvet
  description: Check OpenMP, OpenACC, CUDA and HIP code.
  entry: hpcvet
  language: golang
  files: '(?i)\.(c|cc|cp|cpp|cxx|c\+\+|cppm|ccm|cxxm|c\+\+m|ixx|cu|hip|h|hh|hpp|hxx|h\+\+|cuh)$'
  # One process sees all the files, so that it can link them.
  require_serial: true
