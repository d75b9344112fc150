// options: -compiler=clang
int onHost;
__shared__ int shared;
__device__ int onDevice;
constexpr int constant = 1;
__device__ constexpr int *a = &onHost; // want error "no address on the device"
__device__ constexpr int *b = &shared; // want error "not known before"
__device__ constexpr int *c = &onDevice;
__device__ constexpr const int *d = &constant;
constexpr int *e = &onHost;
#ifndef __CUDA_ARCH__
__thread __device__ int hostPassOnly;
#endif
__thread __device__ int both; // want error "thread_local"
