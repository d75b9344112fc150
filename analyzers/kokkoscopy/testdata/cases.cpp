#include <Kokkos_Core.hpp>
#include <Kokkos_DualView.hpp>

void upload(Kokkos::View<int *> out) {
  Kokkos::View<int *> a("a", 8), b("b", 8), c("c", 8);
  auto ha = Kokkos::create_mirror_view(a);
  auto hb = Kokkos::create_mirror_view(b);
  auto hc = Kokkos::create_mirror_view(c);
  for (int i = 0; i < 8; i++) ha(i) = hb(i) = hc(i) = i;
  Kokkos::deep_copy(a, ha);
  Kokkos::deep_copy(hc, c); // want warning "its destination comes first"
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) { out(i) = a(i) + b(i); }); // want warning "'b' is read here.*deep_copy is missing"
}

void dual(Kokkos::DualView<int *> right, Kokkos::DualView<int *> unmarked, Kokkos::DualView<int *> unsynced, Kokkos::View<int *> out) {
  right.modify<Kokkos::HostSpace>();
  right.h_view(0) = 1;
  right.sync<Kokkos::DefaultExecutionSpace>();
  unmarked.view_host()(0) = 1;
  unmarked.sync_device();
  unsynced.h_view(0) = 1;
  unsynced.modify_host();
  Kokkos::parallel_for(8, KOKKOS_LAMBDA(int i) {
    out(i) = right.d_view(0);
    out(i) += unmarked.d_view(0); // want warning "modify_host"
    out(i) += unsynced.d_view(0); // want warning "sync_device"
  });
}

void unseen();

int mirrors(Kokkos::View<int *> a, Kokkos::View<int *> b, Kokkos::View<int *> c) {
  auto ha = Kokkos::create_mirror_view(a);
  auto hb = Kokkos::create_mirror_view(b);
  auto hc = Kokkos::create_mirror_view(c);
  unseen();
  hb(0) = 1; // want warning "never reaches the device"
  Kokkos::deep_copy(hc, c);
  return hc(0) + ha(0); // want warning "nothing has been copied to it"
}
