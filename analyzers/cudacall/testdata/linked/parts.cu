void step(float *values) {} // want note "defined here"
__global__ void clear(float *values) {}
__device__ float norm(const float *values) { return *values; }
