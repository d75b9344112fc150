#include <hip/hip_runtime.h>
__global__ void mixed(float *v) {
  const int warp = threadIdx.x / 32;
  v[warp * warpSize + threadIdx.x % 32] = 0; // want warning "warpSize apart"
}
__global__ void alike(float *v) { v[threadIdx.x / warpSize * warpSize + threadIdx.x % warpSize] = 0; }
