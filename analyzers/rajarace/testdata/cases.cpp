#include <RAJA/RAJA.hpp>
using namespace RAJA::statement;
template <int Outer> using Nest = RAJA::KernelPolicy<For<Outer, RAJA::omp_parallel_for_exec, For<1 - Outer, RAJA::seq_exec, Lambda<0>>>>;

void loops(double *a, double *b) {
  const RAJA::RangeSegment all(0, 100);
  double sum = 0;
  RAJA::ReduceSum<RAJA::omp_reduce, double> reduced(0);
  RAJA::forall<RAJA::seq_exec>(all, [&](int i) { sum += a[i]; });
  RAJA::forall<RAJA::omp_parallel_for_exec>(all, [&](int i) { sum += a[i]; }); // want warning "race on 'sum'"
  RAJA::forall<RAJA::omp_parallel_for_exec>(all, [=](int i) { reduced += a[i]; });
  RAJA::forall<RAJA::omp_parallel_for_exec>(all, [=](int i) { RAJA::atomicAdd<RAJA::seq_atomic>(&b[i % 4], a[i]); }); // want warning "race on 'b'"
  RAJA::kernel<Nest<0>>(RAJA::make_tuple(all, all), [=](int i, int j) { b[i] += a[j]; });
  RAJA::kernel<Nest<1>>(RAJA::make_tuple(all, all), [=](int i, int j) { b[i] += a[j]; }); // want warning "race on 'b'"
}

RAJA_INDEX_VALUE(Zone, "zone");
using Collapsed = RAJA::KernelPolicy<Collapse<RAJA::omp_parallel_collapse_exec, RAJA::ArgList<0, 1>, Lambda<0>>>;

void typed(double *a, double *b) {
  const RAJA::RangeSegment all(0, 100);
  RAJA::kernel<Collapsed>(RAJA::make_tuple(all, all), [=](Zone i, Zone j) { a[*i * 100 + *j] += 1; });
  RAJA::kernel<Collapsed>(RAJA::make_tuple(all, all), [=](Zone i, Zone j) { b[*i] += a[*j]; }); // want warning "race on 'b'"
}
