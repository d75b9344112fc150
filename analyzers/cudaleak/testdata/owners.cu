#include <memory>
struct Free { void operator()(float *p) const { cudaFree(p); } };
struct Owner : std::unique_ptr<float, Free> { explicit Owner(float *p) : std::unique_ptr<float, Free>(p) {} };

void unique(int n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  std::unique_ptr<float, Free> owner(p);
}

void shared(int n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  std::shared_ptr<float> owner(p, cudaFree);
}

void later(int n) {
  float *p, *other;
  std::unique_ptr<float, Free> owner;
  cudaMalloc(&p, n * sizeof(float));
  cudaMalloc(&other, n * sizeof(float)); // want warning "never freed"
  owner.reset(p);
}

void derived(int n) {
  float *p;
  cudaMalloc(&p, n * sizeof(float));
  Owner owner(p);
}
