#include <sycl/sycl.hpp>

int reads(sycl::queue &q, int *device, int *host, int *other) {
  q.memcpy(device, host, 256);
  int sum = host[0];
  q.memcpy(host, device, 256);
  sum += other[0];
  return sum + host[1]; // want warning "the host reads 'host' while a copy may still be writing"
}

void frees(sycl::queue &q) {
  int *a = sycl::malloc_device<int>(64, q), *b = sycl::malloc_device<int>(64, q);
  q.parallel_for(64, [=](int i) { a[i] = 0; }).wait();
  sycl::free(a, q);
  q.parallel_for(64, [=](int i) { b[i] = 0; });
  sycl::free(b, q); // want warning "'b' is freed while a kernel"
}
