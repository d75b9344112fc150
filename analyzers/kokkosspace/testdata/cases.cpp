// options: -possible
#include <Kokkos_Core.hpp>
#include <vector>
template <class T> using Array = Kokkos::View<T *, Kokkos::LayoutRight>;
template <class F> void each(int n, const F &f) { Kokkos::parallel_for("each", n, KOKKOS_LAMBDA(int i) { f(i); }); }
template <class F> void eachOnHost(int n, const F &f) { Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, n), f); }
double gain;
constexpr double unit = 2;
double plain(double x) { return x; }
KOKKOS_INLINE_FUNCTION double marked(double x) { return x * unit; }
KOKKOS_INLINE_FUNCTION double leaky(double x) { return x * gain; } // want warning "host's variable 'gain'"
struct Mesh { std::vector<int> names; int cells; };

struct Solver {
  Array<double> u;
  double dt;
  KOKKOS_FUNCTION double step() const { return dt; }
  KOKKOS_FUNCTION double two() const { return 2; }
  void members() {
    each(8, KOKKOS_LAMBDA(int i) { u(i) = 0; }); // want warning "member 'u'"
    auto &v = u;
    each(8, KOKKOS_LAMBDA(int i) { v(i) = two(); });
    each(8, KOKKOS_LAMBDA(int i) { v(i) = step(); }); // want warning "calls 'step' on the host's"
    each(8, KOKKOS_CLASS_LAMBDA(int i) { u(i) = dt; });
    eachOnHost(8, KOKKOS_LAMBDA(int i) { gain = dt; });
  }
  template <class Space> void never() {
    Kokkos::parallel_for(Kokkos::RangePolicy<Space>(0, 8), KOKKOS_LAMBDA(int i) { double x = dt; }); // want warning "member 'dt'"
  }
};

void others(Array<double> a, Mesh *mesh) {
  auto h = Kokkos::create_mirror_view(a);
  std::vector<double> table(8);
  double *raw = new double[8];
  each(8, KOKKOS_LAMBDA(int i) { a(i) = marked(i) + leaky(i); });
  each(8, KOKKOS_LAMBDA(int i) { a(i) = plain(i); }); // want warning "'plain', which exists only on the host"
  each(8, KOKKOS_LAMBDA(int i) { a(i) = h(i); }); // want warning "'h', a View in host memory"
  each(8, KOKKOS_LAMBDA(int i) { a(i) = table[i]; }); // want warning "'table', a container"
  each(8, KOKKOS_LAMBDA(int i) { a(i) = raw[i]; }); // want warning "'raw', which points to host memory"
  each(mesh->cells, KOKKOS_LAMBDA(int i) { a(i) = mesh->cells; }); // want warning "follows 'mesh'"
  Kokkos::parallel_for(8, [=](int i) { a(i) = 0; }); // want warning "begin it with KOKKOS_LAMBDA"
  Kokkos::parallel_for(Kokkos::RangePolicy(Kokkos::Serial(), 0, 8), KOKKOS_LAMBDA(int i) { h(i) = plain(i); });
  Kokkos::View<double *, Kokkos::SharedSpace> both("both", 8);
  raw = &a(1);
  both(0) = h(0);
  h(0) = a(0); // want warning "'a', a View in device memory"
}

namespace detail {
template <class T> T unmarked(T x) { return x; }
}
template <class T> KOKKOS_FUNCTION T helper(T x) { return detail::unmarked(x); } // want warning "this function for the device calls 'unmarked'"

template <class Space> struct Counter {
  Kokkos::View<int *, Space> counts;
  void clear(int n) {
    auto own = counts;
    Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { own(i) = 0; });
  }
};
template struct Counter<Kokkos::HostSpace>;

template <class Space> void zero(Kokkos::View<int *, Space> counts, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { counts(i) = 0; }); // want warning "a View in host memory"
}
void zeroOnHost(Kokkos::View<int *, Kokkos::HostSpace> counts) { zero(counts, 8); }
