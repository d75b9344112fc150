#include <cub/cub.cuh>
__global__ void narrow(float *v) {
  if (blockDim.x <= 32 && threadIdx.x == 0) return;
  __syncthreads(); // want warning "return before this barrier"
}
__global__ void byWarp(float *v) {
  for (int row = __shfl_sync(~0u, threadIdx.x / 32, 0); row < 5; row += 4) __syncthreads(); // want warning "only some threads"
}
__global__ void collective(float *v, int n) {
  using Reduce = cub::BlockReduce<float, 128>;
  __shared__ Reduce::TempStorage room;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  v[i] = Reduce(room).Sum(v[i]); // want warning "reach BlockReduce"
}
void run(float *v, int n) {
  byWarp<<<1, 128>>>(v);
  collective<<<(n + 127) / 128, 128>>>(v, n);
}
