#include <cstdlib>

__host__ __device__ void fail() {
#ifdef __CUDA_ARCH__
  __trap();
#else
  exit(1);
#endif
}

__host__ __device__ void swapped() {
#ifdef __CUDA_ARCH__
  exit(1); // want warning "calls host function 'exit'"
#else
  __trap(); // want error "calls device function '__trap'"
#endif
}
