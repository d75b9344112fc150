// command: nvcc -c
__device__ int steps;
__device__ float *buffer;
__device__ float damp(float x) { return x / 2; }
