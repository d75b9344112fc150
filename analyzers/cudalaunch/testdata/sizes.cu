// options: -possible
#include <algorithm>
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

__global__ void k(float *v, long n) {}
void high(float *v, long rows) { k<<<dim3(1, rows), 64>>>(v, rows); } // want warning "65535 blocks in y"
void deep(float *v, int batch, int heads) { k<<<dim3(1, 1, batch * heads), 64>>>(v, 1); } // want warning "65535 blocks in z"
void clamped(float *v, long rows) { k<<<dim3(1, std::min(rows, 65535L)), 64>>>(v, rows); }
void tested(float *v, long rows) { if (rows <= 65535) k<<<dim3(1, rows), 64>>>(v, rows); }
void tiles(float *v, int height) { k<<<dim3(1, (height + 15) / 16), 64>>>(v, height); }
void wide(float *v, int a, int b) { k<<<1, a * b>>>(v, 1); } // want warning "1024 threads"
void room(float *v, int a, int b) { k<<<1, 64, a * b * sizeof(float)>>>(v, 1); } // want warning "shared memory"
void down(float *v, int n) { k<<<n / 64, 64>>>(v, n); } // want warning "rounded down"
void even(float *v, int n) { if (n % 64 == 0) k<<<n / 64, 64>>>(v, n); }
void empty(at::Tensor t) {
  const auto n = t.numel();
  AT_DISPATCH_ALL_TYPES(t.scalar_type(), "k", [&] { k<<<(n + 63) / 64, 64>>>(t.data_ptr<float>(), n); }); // want warning "tensor is empty"
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}
void nonEmpty(at::Tensor t) {
  if (t.numel() == 0) return;
  k<<<(t.numel() + 63) / 64, 64>>>(t.data_ptr<float>(), t.numel());
  C10_CUDA_KERNEL_LAUNCH_CHECK();
}
