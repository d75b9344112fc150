// options: -possible
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void twin(const float *scale, float *v, int n) {
  int i = INDEX;
  float s = scale[i]; // want warning "read outside the test"
  if (i < n) v[i] *= s;
}
__global__ void pads(const float *in, float *padded, int n) {
  int i = INDEX;
  float old = padded[i];
  padded[i] = i < n ? in[i] : old;
}
__global__ void inclusive(const float *m, float *sums, int rows, int cols, int stride) {
  int j = INDEX;
  if (j > cols) return;
  for (int i = 0; i < rows; i++) sums[j] += m[i * stride + j]; // want warning "one past the end"
}
__global__ void offsets(int *starts, int n) {
  int i = INDEX;
  if (i <= n) starts[i] = 0;
}
__global__ void swapped(float *m, int width, int height) {
  int x = INDEX, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < height && y < width) m[y * width + x] = 0; // want warning "only for a square"
}
__global__ void split(float *m, int cols, int stride) { m[INDEX / cols * stride + INDEX % cols] = 0; } // want warning "spare threads"
__global__ void splitEvenly(float *m, int cols, int stride) { m[INDEX / cols * stride + INDEX % cols] = 0; }
template <class T> __global__ void perThread(T *v) {
  extern __shared__ T room[];
  room[threadIdx.x] = v[threadIdx.x];
}
__global__ void mode(float *v, int wide) {
  __shared__ float pairs[64];
  if (wide == 1) pairs[threadIdx.x * 2] = v[0]; // want warning "element 64"
}
void run(float *m, int rows, int cols, at::Tensor t) {
  split<<<(rows * cols + 255) / 256, 256>>>(m, cols, cols + 1);
  if (cols % 256 == 0) splitEvenly<<<(rows * cols + 255) / 256, 256>>>(m, cols, cols + 1);
  mode<<<1, 64>>>(m, rows);
  AT_DISPATCH_FLOATING_TYPES(t.scalar_type(), "copy", [&] { // want warning "each thread 4 bytes"
    perThread<<<1, cols, cols * sizeof(float)>>>(t.data_ptr<scalar_t>()); // want note "in an argument of"
  });
}
