#include "heat.h"

__global__ void step(const double *u, double *next, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    next[i] = blend(u[i - 1], u[i], u[i + 1]);
}

void step_cuda(const double *u, double *next, int n) {
  step<<<(n + 255) / 256, 256>>>(u, next, n);
}
