#include <cub/cub.cuh>

using Reduce = cub::BlockReduce<float, 128>;

__global__ void reused(float *d, float *out) {
  __shared__ Reduce::TempStorage storage;
  float a = Reduce(storage).Sum(d[threadIdx.x]);
  float b = Reduce(storage).Sum(d[threadIdx.x + 128]); // want warning "BlockReduce takes the same shared storage again"
  out[threadIdx.x] = a + b;
}

__global__ void apart(float *d, float *out) {
  __shared__ Reduce::TempStorage one, other;
  float a = Reduce(one).Sum(d[threadIdx.x]);
  __syncthreads();
  float b = Reduce(one).Sum(d[threadIdx.x + 128]);
  float c = Reduce(other).Sum(d[threadIdx.x + 256]);
  out[threadIdx.x] = a + b + c;
}
