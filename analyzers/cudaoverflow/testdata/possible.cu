// options: -possible
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void frames(short *film, int pixels) { film[blockIdx.x * pixels + threadIdx.x] = 0; } // want warning "the size of the array in 64"
__global__ void small(short *film, int pixels) { film[blockIdx.x * pixels + threadIdx.x] = 0; }
__global__ void table(char *v, const long *start, const int *row, int width) { v[start[0] + row[blockIdx.x] * width] = 0; } // want warning "only then widened"
__global__ void scores(float *s, int heads, int n) { s[((blockIdx.y * heads + blockIdx.z) * n + blockIdx.x) * n + threadIdx.x] = 0; } // want warning "4 sizes"
__global__ void usual(char *v, long n) { long i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) v[i] = 0; }

void run(int count, int pixels, long *starts) {
  short *film, *clip;
  cudaMalloc(&film, (size_t)count * pixels * sizeof(short));
  frames<<<count, 256>>>(film, pixels);
  cudaMalloc(&clip, 8 * 256 * sizeof(short));
  small<<<8, 256>>>(clip, 256);
  for (int i = 0; i < count; i++) starts[i] = pixels * i; // want warning "'pixels \\* i'"
}
float *layer(float *all, int l, int b, int t, int c) { return all + l * b * t * c; } // want warning "4 sizes"

struct Sizes { int n; };
__global__ void each(Sizes s) {}
void narrowed(at::Tensor t) {
  Sizes s;
  s.n = t.numel(); // want warning "cut down to 32"
  each<<<1, 1>>>(s);
}
void tested(at::Tensor t) {
  TORCH_CHECK(t.numel() < 1000000);
  Sizes s;
  s.n = t.numel();
  each<<<1, 1>>>(s);
}
size_t volume(int nx, int ny, int nz) {
  size_t image = nx * ny * sizeof(float);
  size_t bytes = nx * ny * nz * sizeof(float); // want warning "'nx \\* ny \\* nz'"
  return image + bytes;
}
