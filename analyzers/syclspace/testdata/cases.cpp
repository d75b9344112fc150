#include <sycl/sycl.hpp>
#include <cstdlib>
float helper(float x) { return 2 * x; }

struct Scale {
  float factor;
  void run(sycl::queue &q, float *a) {
    q.parallel_for(8, [=](int i) { a[i] *= factor; }); // want warning "member 'factor'"
    q.parallel_for(8, [=, *this](int i) { a[i] *= helper(factor); });
    float *b = (float *)malloc(32);
    q.submit([&](sycl::handler &h) { h.parallel_for(8, [=](int i) { a[i] = b[i]; }); }); // want warning "'b', which points to host memory"
  }
};
