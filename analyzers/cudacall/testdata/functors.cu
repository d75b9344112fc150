#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>

struct Negate { float operator()(float x) const { return -x; } };
struct Twice { __host__ __device__ float operator()(float x) const { return 2 * x; } };

void apply(thrust::device_vector<float> &d, thrust::host_vector<float> &h, float *raw) {
  thrust::transform(d.begin(), d.end(), d.begin(), Twice());
  thrust::transform(h.begin(), h.end(), h.begin(), Negate());
  thrust::for_each(thrust::host, raw, raw + 8, Negate());
  thrust::for_each(d.begin(), d.end(), [] __device__(float) {});
  thrust::transform(d.begin(), d.end(), d.begin(), Negate()); // want warning "given host function 'Negate::operator\\(\\)'"
  thrust::for_each(thrust::device, raw, raw + 8, [](float) {}); // want warning "given a host lambda"
}
