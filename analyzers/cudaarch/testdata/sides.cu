#if __CUDA_ARCH__ >= 700
#define THREADS 1024
typedef double real;
#else
#define THREADS 256
typedef float real;
#endif

struct Particle { // want warning "the layout of 'Particle'"
  float mass;
#ifdef __CUDA_ARCH__
  float scratch;
#endif
};

__global__ void move(Particle *p) {}
__global__ void scale(real *v) {} // want warning "parameter list of the kernel 'scale'"
__device__ real bias; // want warning "the type of 'bias'"

__host__ __device__ int side() {
#if __CUDA_ARCH__ >= 700
  return 1;
#else
  return 0;
#endif
}

int run(Particle *p) {
  int threads = THREADS; // want warning "256 on the host but 1024 on the device"
  move<<<1, threads>>>(p);
#if __CUDA_ARCH__ >= 600 // want warning "not defined when the host function 'run'"
  return 1;
#endif
#ifndef __CUDA_ARCH__
  side();
#endif
  return 0;
}
