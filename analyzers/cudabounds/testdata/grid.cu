#include <assert.h>
#include <math.h>

__device__ int index() { return blockIdx.x * blockDim.x + threadIdx.x; }
static int blocksFor(int n, int size) { return (n + size - 1) / size; }

__global__ void bare(float *v) { v[index()] = 0; } // want warning "the last block reaches past the end"

__global__ void offByOne(float *v, int n) {
  if (index() <= n) v[index()] = 0; // want warning "the last block"
}

__global__ void foreign(float *v, int n) { v[index()] = n; } // want warning "the last block"

__global__ void image(float *v, int w, int h) {
  int x = index(), y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w) v[y * w + x] = 0; // want warning "the last block"
}

__global__ void guarded(float *v, int n) {
  if (index() < n) v[index()] = 0;
}
__global__ void padded(float *v) { v[index()] = 0; }
__global__ void exact(float *v) { v[index()] = 0; }
__global__ void asserted(float *v, int n) { v[index()] = 0; }

void run(float *other, int n, int w, int h) {
  float *v, *wide, *fixed, *pixels;
  cudaMalloc(&v, n * sizeof(float));
  cudaMalloc(&wide, blocksFor(n, 256) * 256 * sizeof(float));
  cudaMalloc(&fixed, 4096 * sizeof(float));
  cudaMalloc(&pixels, w * h * sizeof(float));
  bare<<<ceil(n / 256.0), 256>>>(v);
  offByOne<<<n / 256 + 1, 256>>>(v, n);
  foreign<<<blocksFor(n, 128), 128>>>(other, n);
  image<<<dim3(blocksFor(w, 16), blocksFor(h, 16)), dim3(16, 16)>>>(pixels, w, h);
  guarded<<<blocksFor(n, 256), 256>>>(v, n);
  padded<<<blocksFor(n, 256), 256>>>(wide);
  exact<<<blocksFor(4096, 256), 256>>>(fixed);
  assert(n % 256 == 0);
  asserted<<<blocksFor(n, 256), 256>>>(v, n);
}
