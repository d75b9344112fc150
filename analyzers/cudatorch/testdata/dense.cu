#include <torch/extension.h>

__global__ void mix(float *out, const float *a, const float *b, const float *c) {
  out[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x] + c[threadIdx.x];
}

void allDense(at::Tensor out, at::Tensor a, at::Tensor b, at::Tensor c) {
  mix<<<1, 64>>>(out.data_ptr<float>(), a.contiguous().data_ptr<float>(), b.contiguous().data_ptr<float>(), c.contiguous().data_ptr<float>());
}
void oneForgotten(at::Tensor a, at::Tensor b, at::Tensor c) {
  auto out = at::empty({64}, a.options());
  mix<<<1, 64>>>(out.data_ptr<float>(), a.contiguous().data_ptr<float>(), b.contiguous().data_ptr<float>(),
                 c.data_ptr<float>()); // want warning "only input that is not made so"
}
void oneChecked(at::Tensor a, at::Tensor b, at::Tensor c) {
  TORCH_CHECK(c.is_contiguous());
  auto out = at::empty({64}, a.options());
  mix<<<1, 64>>>(out.data_ptr<float>(), a.contiguous().data_ptr<float>(), b.contiguous().data_ptr<float>(), c.data_ptr<float>());
}
