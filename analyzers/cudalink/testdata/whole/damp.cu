// command: nvcc -rdc=true -c
// options: -whole-program
__device__ float damp(float x) { return x / 2; }
