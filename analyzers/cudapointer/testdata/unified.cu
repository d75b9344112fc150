// command: nvc++ -cuda -gpu=mem:unified
#include <cstdlib>
__global__ void k(int *p) { *p = 1; }
void run(int *d) {
  k<<<1, 1>>>((int *)malloc(4));
  cudaMalloc(&d, 4);
  *d = 1; // want warning "the host writes"
}
