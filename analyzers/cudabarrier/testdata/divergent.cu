#include <cooperative_groups.h>

__device__ void meet() { __syncthreads(); } // want warning "only some threads"

__global__ void inCallee(float *v) {
  if (threadIdx.x % 2 == 0) meet();
}

__global__ void inLoop(float *v) {
  __shared__ float s[128];
  for (int step = 64; step > threadIdx.x; step /= 2) {
    s[threadIdx.x] += s[threadIdx.x + step];
    __syncthreads(); // want warning "only some threads"
  }
}

__global__ void afterBreak(float *v) {
  for (int i = 0; i < 8; i++) {
    __syncthreads(); // want warning "only some threads"
    if (i == threadIdx.x) break;
  }
}

__global__ void byData(const float *v) {
  if (v[threadIdx.x] > 0) cooperative_groups::this_thread_block().sync(); // want warning "only some threads"
}

__global__ void ragged(float *v, int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n) __syncthreads(); // want warning "only some threads"
}

__global__ void leftEmpty(float *v, int n) {
  __shared__ float s[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  s[threadIdx.x] = v[i];
  __syncthreads(); // want warning "return before this barrier, and the others then read"
  v[i] = s[255 - threadIdx.x];
}

__global__ void even(float *v, int n) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n) __syncthreads();
}

__global__ void allPass(float *v) {
  if (threadIdx.x < 64) __syncthreads();
}

__global__ void uniform(const int *sizes, int n) {
  int block = (blockIdx.x * blockDim.x + threadIdx.x) / blockDim.x;
  if (block >= n) return;
  for (int i = 0; i < sizes[block]; i++) __syncthreads();
  while (__syncthreads_or(sizes[threadIdx.x] > n)) __syncthreads();
}

void run(float *v, int n) {
  ragged<<<(n + 255) / 256, 256>>>(v, n);
  leftEmpty<<<(n + 255) / 256, 256>>>(v, n);
  even<<<n / 256, 256>>>(v, n);
  allPass<<<1, 64>>>(v);
}

__global__ void halfLeaves(float *v) {
  if (threadIdx.x >= 16) return;
  __syncthreads(); // want warning "some threads of a block return before this barrier"
}

__global__ void tiles() {
  auto tile = cooperative_groups::tiled_partition<16>(cooperative_groups::this_thread_block());
  if (threadIdx.x < 16) tile.sync();
  if (tile.thread_rank() < 8) tile.sync(); // want warning "only some threads of a tile"
}
