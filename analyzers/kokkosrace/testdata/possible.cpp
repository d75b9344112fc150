// options: -possible
#include <Kokkos_Core.hpp>
using V = Kokkos::View<double *>;

void lookedUp(V sums, V x, Kokkos::View<int *> bin, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { sums(bin(i)) += x(i); }); // want warning "several iterations update the same place"
}

void listed(V force, V position, Kokkos::View<int *> boundary, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { force(boundary(i)) += position(boundary(i)); });
}

void viewOfViews(Kokkos::View<V *> fields, int n) {
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {n, n}), KOKKOS_LAMBDA(int field, int i) { fields(field)(i) *= 2; });
}
