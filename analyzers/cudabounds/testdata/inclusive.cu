#include <math.h>
int counted();

__global__ void mark(int n, int *seen) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  seen[i] = 1; // want warning "one past the end"
}

__global__ void spread(int n, int width, const int *start, float *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, row = i / width;
  if (row > n) return;
  out[start[row] + i % width] = 0; // want warning "one past the end"
}

__global__ void points(int n, float *xyz) {
  int i = blockIdx.y * blockDim.y + threadIdx.y;
  if (i > n) return;
  xyz[3 * i] = 0; // want warning "one past the end"
}

__global__ void offsets(int n, int *start) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  start[i] = 0;
}

void run(int width, int *table, float *values) {
  int n = counted();
  mark<<<(n + 255) / 256, 256>>>(n, table);
  spread<<<(int)ceil((double)n * width / 256), 256>>>(n, width, table, values);
  points<<<dim3(1, (n - 1) / 64 + 1), dim3(1, 64)>>>(n, values);
  offsets<<<(n + 1 + 255) / 256, 256>>>(n, table);
}
