#include <Kokkos_Core.hpp>
struct Table {
  Kokkos::View<double **> cutoff;

  void set(int a, int b, double value) {
    auto host = Kokkos::create_mirror_view(cutoff);
    host(a, b) = value; // want warning "only a few elements of the mirror 'host' are set"
    Kokkos::deep_copy(cutoff, host);
  }

  void fetchAndSet(int a, int b, double value) {
    auto host = Kokkos::create_mirror_view(cutoff);
    Kokkos::deep_copy(host, cutoff);
    host(a, b) = value;
    Kokkos::deep_copy(cutoff, host);
  }

  void makeAndSet(int a, int b, double value) {
    cutoff = Kokkos::View<double **>("cutoff", 4, 4);
    auto host = Kokkos::create_mirror_view(cutoff);
    host(a, b) = value;
    Kokkos::deep_copy(cutoff, host);
  }

  void setRow(int a, double value) {
    auto host = Kokkos::create_mirror_view(cutoff);
    for (int b = 0; b < 4; b++) host(a, b) = value;
    Kokkos::deep_copy(cutoff, host);
  }
};
