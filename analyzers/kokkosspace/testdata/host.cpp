// flags: -DKOKKOS_ENABLE_OPENMP
#include <Kokkos_Core.hpp>
double gain;
void onCPU(Kokkos::View<double *> a) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { a(i) = gain; });
  a(0) = 1;
}
