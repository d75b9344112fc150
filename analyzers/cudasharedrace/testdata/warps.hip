#include <hip/hip_runtime.h>

__global__ void withinWarp(float *v) {
  __shared__ volatile float s[128];
  s[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = s[threadIdx.x ^ 1];
}

__global__ void acrossWarps(float *v) {
  __shared__ float s[128];
  s[hipThreadIdx_x] = v[hipThreadIdx_x];
  v[hipThreadIdx_x] = s[hipThreadIdx_x ^ 64]; // want warning "no barrier"
}

void run(float *v) {
  hipLaunchKernelGGL(withinWarp, 1, 128, 0, 0, v);
  hipLaunchKernelGGL(acrossWarps, dim3(1), dim3(128), 0, 0, v);
}
