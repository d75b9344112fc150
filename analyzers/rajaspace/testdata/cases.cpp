#include <RAJA/RAJA.hpp>
double plain(int);

struct Field {
  double step;
  template <class Policy> void any(double *a) {
    RAJA::forall<Policy>(RAJA::RangeSegment(0, 8), [=] RAJA_HOST_DEVICE(int i) { a[i] = step; }); // want warning "member 'step'"
  }
  void each(double *a) {
    RAJA::forall<RAJA::seq_exec>(RAJA::RangeSegment(0, 8), [=] RAJA_HOST_DEVICE(int i) { a[i] = step; });
    RAJA::forall<RAJA::hip_exec<64>>(RAJA::RangeSegment(0, 8), [=] RAJA_DEVICE(int i) { a[i] = plain(i); }); // want warning "RAJA_HOST_DEVICE"
  }
};
