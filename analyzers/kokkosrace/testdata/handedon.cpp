#include <Kokkos_Core.hpp>

template <class... A> void par_for(const char *, const A &...);

void count(Kokkos::View<int *> owner, Kokkos::View<int *> sent, Kokkos::View<double **> a, Kokkos::View<double *> sums, int n) {
  par_for("count", 0, n, KOKKOS_LAMBDA(const int i) { sent(owner(i)) += 1; }); // want warning "data race on 'sent'"
  par_for("sum", 0, n, 0, n, KOKKOS_LAMBDA(int j, int i) { sums(j) += a(j, i); }); // want warning "data race on 'sums'"
  par_for("scale", 0, n, 0, n, KOKKOS_LAMBDA(int j, int i) { a(j, i) *= sums(j); });
}
