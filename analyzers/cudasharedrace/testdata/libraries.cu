#include <cub/cub.cuh>
#include <cuda_pipeline.h>
using Reduce = cub::BlockReduce<float, 64>;
union Room { Reduce::TempStorage sum; float items[64]; };

__global__ void before(float *v) {
  __shared__ Room room;
  room.items[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  float other = room.items[63 - threadIdx.x];
  v[threadIdx.x] = Reduce(room.sum).Sum(other); // want warning "in other use"
}
__global__ void after(float *v) {
  __shared__ Room room;
  float sum = Reduce(room.sum).Sum(v[threadIdx.x]);
  room.items[threadIdx.x] = sum; // want warning "storage of BlockReduce"
}
__global__ void apart(float *v) {
  __shared__ Room room;
  room.items[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  float sum = Reduce(room.sum).Sum(v[threadIdx.x]);
  __syncthreads();
  room.items[threadIdx.x] = sum;
}
template <bool Waits> __global__ void fetches(float *v) {
  __shared__ float s[64];
  __pipeline_memcpy_async(&s[threadIdx.x], &v[threadIdx.x], 4);
  __pipeline_commit();
  if (Waits) __pipeline_wait_prior(0);
  __syncthreads();
  v[threadIdx.x] = s[63 - threadIdx.x]; // want warning "nothing has waited"
}
template __global__ void fetches<true>(float *);
template __global__ void fetches<false>(float *);
