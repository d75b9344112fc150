#include <cub/cub.cuh>
__global__ void work(float *v) { v[threadIdx.x] = 1; }
struct Handle { int device; cudaStream_t stream; };

void given(float *v, cudaStream_t s) { work<<<1, 64>>>(v); } // want warning "and not to 's'"
void onPurpose(float *v, cudaStream_t s) { work<<<1, 64, 0, 0>>>(v); }
void timed(float *v, cudaEvent_t stop, cudaStream_t s) {
  work<<<1, 64, 0, s>>>(v);
  cudaEventRecord(stop); // want warning "cudaEventRecord goes to the default stream"
}
void summed(void *room, size_t bytes, float *v, float *sum, cudaStream_t s) {
  work<<<1, 64, 0, s>>>(v);
  cub::DeviceReduce::Sum(nullptr, bytes, v, sum, 64);
  cub::DeviceReduce::Sum(room, bytes, v, sum, 64); // want warning "Sum goes to the default stream"
  cub::DeviceReduce::Sum(room, bytes, v, sum, 64, s);
}
void cleared(Handle *h, float *v) {
  cudaMemset(v, 0, 256); // want warning "use cudaMemsetAsync"
  work<<<1, 64, 0, h->stream>>>(v);
}
void waits(float *v, cudaStream_t s) {
  work<<<1, 64>>>(v);
  cudaDeviceSynchronize();
  work<<<1, 64, 0, s>>>(v);
}
void blocking(float *v) {
  cudaStream_t s;
  cudaStreamCreate(&s);
  work<<<1, 64, 0, s>>>(v);
  work<<<1, 64>>>(v);
}
