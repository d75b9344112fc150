// options: -possible
#include <torch/extension.h>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>

template <class T> __global__ void add(T *to, const T *from) { to[threadIdx.x] += from[threadIdx.x]; }
__global__ void rows(at::PackedTensorAccessor32<float, 2> m) { m[blockIdx.x][threadIdx.x] = 0; }
#define STREAM at::cuda::getCurrentCUDAStream()
template <class K, class... A> void launch(const K &kernel, A... args) { kernel<<<1, 64, 0, STREAM>>>(args...); }

void right(at::Tensor a, const at::Tensor &b) {
  TORCH_CHECK(a.is_contiguous());
  at::cuda::OptionalCUDAGuard guard;
  guard.set_index(a.get_device());
  auto dense = b.contiguous();
  AT_DISPATCH_FLOATING_TYPES(a.scalar_type(), "add", [&] { add<scalar_t><<<1, 64, 0, STREAM>>>(a.data_ptr<scalar_t>(), dense.data_ptr<scalar_t>()); });
}
void offStream(at::Tensor m) {
  const c10::cuda::CUDAGuard guard(m.device());
  rows<<<4, 64>>>(m.packed_accessor32<float, 2>()); // want warning "default stream"
}
void guardIsGone(at::Tensor m, at::Tensor b) {
  right(m, b);
  launch(rows, m.packed_accessor32<float, 2>()); // want warning "rows runs on the current device"
}
void mereLauncher(at::Tensor m) { launch(rows, m.packed_accessor32<float, 2>()); }
void strided(at::Tensor a, at::Tensor b, at::Tensor c) {
  TORCH_CHECK(a.is_contiguous(), "a must be contiguous");
  const c10::cuda::CUDAGuard guard(a.device());
  add<<<1, 64, 0, STREAM>>>(a.data_ptr<float>(), b.data_ptr<float>()); // want warning "as if it were contiguous"
  auto host = c.cpu();
  add<<<1, 64, 0, STREAM>>>(a.data_ptr<float>(), host.data_ptr<float>()); // want warning "host memory"
}
