#include <cooperative_groups.h>
namespace cg = cooperative_groups;

template <class T> __device__ T next(const T *s, int t) { return s[t + 1]; }

template <class T, int N> __global__ void shift(T *v) {
  __shared__ T s[N + 1];
  s[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = next(s, threadIdx.x); // want warning "shared 's'"
}

__device__ void lastWarp(volatile float *s, int t) {
  s[t] += s[t + 32];
  s[t] += s[t + 16]; // want warning "lockstep"
  s[t] += s[t + 8];
}

__global__ void finish(float *v) {
  __shared__ float s[64];
  s[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 32) lastWarp(s, threadIdx.x);
}

__global__ void tileOnly(float *v) {
  __shared__ float s[128];
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<32>(block);
  s[block.thread_rank()] = v[block.thread_rank()];
  tile.sync();
  v[block.thread_rank()] = s[127 - block.thread_rank()]; // want warning "no barrier between"
}

struct Window {
  float *cells;
  __device__ float &operator[](int i) { return cells[i]; }
};

__global__ void wrapped(float *v) {
  __shared__ float s[128];
  Window w{s};
  auto other = [&](int t) { return w[t ^ 64]; };
  w[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = other(threadIdx.x); // want warning "shared 's'"
}

void run(float *v) {
  shift<float, 128><<<1, 128>>>(v);
  finish<<<1, 64>>>(v);
  tileOnly<<<1, 128>>>(v);
  wrapped<<<1, 128>>>(v);
}
