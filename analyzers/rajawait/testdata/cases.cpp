#include <RAJA/RAJA.hpp>

int reads(int *a) {
  RAJA::forall<RAJA::cuda_exec<64>>(RAJA::RangeSegment(0, 64), [=] RAJA_DEVICE(int i) { a[i] = i; });
  int sum = a[0];
  RAJA::forall<RAJA::cuda_exec<64, true>>(RAJA::RangeSegment(0, 64), [=] RAJA_DEVICE(int i) { a[i] = i; });
  return sum + a[0]; // want warning "the host reads 'a'"
}
