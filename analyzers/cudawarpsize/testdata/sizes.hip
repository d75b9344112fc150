#include <hip/hip_runtime.h>

__global__ void narrow(const int *v, int *out) {
  unsigned set = __ballot(v[threadIdx.x]); // want warning "cut down to 'unsigned"
  unsigned long long all = __ballot(1);
  out[0] = set + __popc(all); // want warning "cut down"
  out[1] = __popcll(all) + (unsigned)(all >> 32) + (all != 0);
}

__global__ void ladder(float *v) {
  float x = v[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) x += __shfl_down(x, step); // want warning "combine 32 lanes"
  v[threadIdx.x] = x;
}

__global__ void lanes(int *v) {
  int lane = threadIdx.x & 31; // want warning "use warpSize"
  v[threadIdx.x] = __popcll(__ballot(v[threadIdx.x]) & ((1ull << lane) - 1));
}

__global__ void mask(int *v) {
  v[threadIdx.x] = __shfl_sync(0xffffffff, v[threadIdx.x], 0); // want warning "names 32 lanes"
}

__global__ void portable(float *v) {
  float x = v[threadIdx.x];
  for (int step = warpSize / 2; step > 0; step /= 2) x += __shfl_down(x, step);
  v[threadIdx.x] = x;
}

__global__ void groupsOf32(float *v) {
  float x = v[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) x += __shfl_down(x, step, 32);
  if (threadIdx.x % 32 == 0) v[threadIdx.x] = x;
}

__global__ void combined(int *v) {
  int lane = threadIdx.x % warpSize;
  v[threadIdx.x] = __popcll(__ballot(v[threadIdx.x]) & ((1u << lane) - 1)); // want warning "made in 32 bits"
  if (__ballot(v[threadIdx.x]) == 0xffffffff) v[threadIdx.x] = 0; // want warning "all of 32 lanes"
}

__global__ void groups(float *v) {
  float x = v[threadIdx.x];
  for (int step = 16; step > 0; step /= 2) x += __shfl_down(x, step);
  if (threadIdx.x % 32 == 0) v[threadIdx.x] = x;
}
