// The build's macro switches the library on.
#ifdef HAVE_KOKKOS
#include <Kokkos_Core.hpp>
#define FOR_ALL(i, n, body) Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) body)
using Array = Kokkos::View<double *>;
#else
#include "serial.hpp"
#endif

void sum(Array total, Array x, int n) {
  FOR_ALL(i, n, { total(0) += x(i); }); // want warning "several iterations update the same place"
}
