#include <Kokkos_Core.hpp>
template <class F, class R> void reduce(int n, F f, R reducer) { Kokkos::parallel_reduce(n, f, reducer); }

void joins(Kokkos::View<double *> a) {
  double x, y;
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double &s) { s += a(i); }, x);
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double &s) { s *= a(i); }, x); // want warning "keeps a product"
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double &m) { if (m < a(i)) m = a(i); }, Kokkos::Max<double>(x));
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double &m) { m = m < a(i) ? m : a(i); }, Kokkos::Min<double>(x));
  reduce(8, KOKKOS_LAMBDA(int i, double &m) { if (a(i) < m) m = a(i); }, Kokkos::Max<double>(x)); // want warning "keeps a minimum"
  Kokkos::parallel_reduce(8, KOKKOS_LAMBDA(int i, double &s, double &m) {
    s += a(i);
    m += a(i); // want warning "keeps a sum in 'm'"
  }, x, Kokkos::Min<double>(y));
}
