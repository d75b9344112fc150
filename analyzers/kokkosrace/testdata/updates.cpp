#include <Kokkos_Core.hpp>
using V = Kokkos::View<double *>;
using M = Kokkos::View<double **>;
using Cells = Kokkos::MDRangePolicy<Kokkos::Rank<2>>;

void oneSideAtomic(M u, M flux, int n) {
  Kokkos::parallel_for(Cells({0, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) {
    if (i < n - 1) u(i, j) += flux(i, j); // want warning "several iterations update the same place"
    if (i > 1) Kokkos::atomic_sub(&u(i - 1, j), flux(i, j));
  });
}

void bothSidesAtomic(M u, M flux, int n) {
  Kokkos::parallel_for(Cells({0, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) {
    if (i < n - 1) Kokkos::atomic_add(&u(i, j), flux(i, j));
    if (i > 1) Kokkos::atomic_sub(&u(i - 1, j), flux(i, j));
  });
}

void coloured(V u, V flux, int n, int colour) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    if (i % 2 == colour) {
      u(i) += flux(i);
      u(i + 1) -= flux(i);
    }
  });
}

void eitherSide(V u, V flux, int n, bool left) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    if (left) u(i) += flux(i);
    else u(i + 1) -= flux(i);
  });
}

void partners(V x, V y, V energy, Kokkos::View<int *> partner, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) {
    const int j = partner(i);
    Kokkos::atomic_add(&x(j), 0.5);
    y(j) += 0.5; // want warning "several iterations update the same place"
    x(i) -= 0.5; // want warning "several iterations update the same place"
    energy(i) += 0.5;
  });
}
