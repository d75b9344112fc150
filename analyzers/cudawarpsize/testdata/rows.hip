#include <hip/hip_runtime.h>

// Each row of 32 threads sums a row of the data, on either size of warp.
__global__ void perRow(float *d) {
  float v = d[threadIdx.y * 32 + threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    v += __shfl_xor(v, step);
  d[threadIdx.y * 32 + threadIdx.x] = v;
}

__global__ void perWarp(float *d) {
  float v = d[threadIdx.x];
  for (int step = 16; step > 0; step /= 2)
    v += __shfl_xor(v, step); // want warning "combine 32 lanes"
  d[threadIdx.x] = v;
}

void launch(float *d) {
  perRow<<<1, dim3(32, 4)>>>(d);
  perWarp<<<1, 64>>>(d);
}
