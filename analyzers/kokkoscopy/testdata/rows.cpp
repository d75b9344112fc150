#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>
#include <mpi.h>

struct Grid {
  Kokkos::DualView<double *> x, y, z;
  void right() {
    x.modify_host(); y.modify_host();
    x.sync_device(); y.sync_device();
  }
  void lazy() { x.modify_host(); y.modify_host(); }
  void unsynced() {
    x.modify<Kokkos::HostSpace>(); x.sync<Kokkos::DefaultExecutionSpace>();
    y.modify<Kokkos::HostSpace>(); // want warning "is not synced to the device"
  }
  void unmarked() {
    x.h_view(0) = y.h_view(0) = 1;
    x.modify_host(); x.sync_device();
    y.sync_device(); // want warning "this sync copies nothing"
  }
  void markedByOthers() {
    x.modify_host(); x.sync_device();
    z.sync_device();
  }
};

void offsets(Kokkos::View<int *> starts, const int *counts, int n) {
  auto h = Kokkos::create_mirror_view(starts);
  h(0) = 0;
  for (int i = 1; i < n; i++) h(i) = h(i - 1) + counts[i]; // want warning "never reaches the device"
}

void exchange(Kokkos::View<double *> out, Kokkos::View<double *> in, Kokkos::View<double *> right, int n) {
  auto sent = Kokkos::create_mirror_view(out);
  auto received = Kokkos::create_mirror_view(in);
  auto both = Kokkos::create_mirror_view(right);
  Kokkos::deep_copy(both, right);
  MPI_Send(both.data(), n, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  MPI_Recv(both.data(), n, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  Kokkos::deep_copy(right, both);
  MPI_Send(sent.data(), n, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD); // want warning "nothing has been copied to it"
  MPI_Recv(received.data(), n, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // want warning "never reaches the device"
}
