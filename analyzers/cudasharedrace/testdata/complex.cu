#include <thrust/complex.h>

__global__ void shift(thrust::complex<float> *a) {
  __shared__ thrust::complex<float> s[257];
  s[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = s[threadIdx.x + 1]; // want warning "no barrier between"
}

__global__ void own(thrust::complex<float> *a) {
  __shared__ thrust::complex<float> s[256];
  s[threadIdx.x] = a[threadIdx.x];
  a[threadIdx.x] = s[threadIdx.x];
}
