#include <hip/hip_runtime.h>

#ifdef __GFX9__
constexpr int lanes = 64;
#else
constexpr int lanes = 32;
#endif

__global__ void ladder(float *v) {
  float x = v[threadIdx.x];
  for (int step = lanes / 2; step > 0; step /= 2) x += __shfl_down(x, step);
  v[threadIdx.x] = x;
}
