#include <Kokkos_Core.hpp>
#include <mpi.h>
void finish();

void buffers(Kokkos::View<double *> a, Kokkos::View<double *> b) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { a(i) = i; });
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { a(i) *= 2; });
  MPI_Send(b.data(), 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  MPI_Send(a.data(), 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD); // want warning "MPI_Send is given 'a'"
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { a(i) = i; });
  finish();
  MPI_Send(a.data(), 8, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
}

double shared(Kokkos::View<double *, Kokkos::SharedSpace> s) {
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { s(i) = i; });
  return s(0); // want warning "the host reads 's'"
}

template <class Space, class Rows> int last(const Space &space, Rows rows, bool waits) {
  typename Rows::value_type early, late;
  Kokkos::deep_copy(space, late, Kokkos::subview(rows, 1));
  space.fence();
  Kokkos::deep_copy(space, early, Kokkos::subview(rows, 0));
  return late + early; // want warning "the host reads 'early' while a copy"
}
