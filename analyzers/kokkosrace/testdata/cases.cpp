#include <Kokkos_Core.hpp>
using Team = Kokkos::TeamPolicy<>::member_type;
using V = Kokkos::View<double *>;
using M = Kokkos::View<double **>;
template <class F> void each2(int rows, int columns, const F &f) {
  Kokkos::parallel_for(rows * columns, KOKKOS_LAMBDA(int n) { int r = n / columns; f(r, n - r * columns); });
}
struct Fill {};
struct Add {};
struct Functor {
  V v;
  KOKKOS_FUNCTION void operator()(Fill, int i) const { v(i) = 1; }
  KOKKOS_FUNCTION void operator()(Add, int i) const { v(0) += v(i + 1); } // want warning "several iterations update"
};

void flat(V v, M m, int n, Kokkos::View<double *, Kokkos::MemoryTraits<Kokkos::Atomic>> tally) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(0) += m(i, 0); }); // want warning "several iterations update"
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { tally(0) += m(i, 0); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { Kokkos::atomic_add(&v(0), m(i, 0)); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { if (i == 0) v(0) += m(i, 0); });
  Kokkos::parallel_for(1, KOKKOS_LAMBDA(int i) { v(0) += m(i, 0); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { if (m(i, 0) > v(0)) v(0) = m(i, 0); }); // want warning "several iterations update"
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(i) = v(i + 1); }); // want warning "another reads"
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { v(2 * i) = v(2 * i + 1); });
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) { v(i) += m(i, j); }); // want warning "update"
  each2(n, 16, KOKKOS_LAMBDA(int r, int c) { m(r, c) += 1; });
  each2(n, 16, KOKKOS_LAMBDA(int r, int c) { v(r) += m(r, c); }); // want warning "several iterations update"
  Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::Serial>(0, n), KOKKOS_LAMBDA(int i) { v(0) += m(i, 0); });
  Kokkos::parallel_for(Kokkos::RangePolicy<Fill>(0, n), Functor{v});
  Kokkos::parallel_for(Kokkos::RangePolicy<Add>(0, n), Functor{v});
}

void teams(V v, M a, M b, M c, int n) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(n, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    const int r = team.league_rank();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) { a(r, i) = i; });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int i) { b(r, i) = a(r, i); });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n - 1), [&](int i) { c(r, i) = b(r, i + 1); }); // want warning "team_barrier"
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n - 1), [&](int i) { c(r, i) = a(r, i + 1); });
    Kokkos::single(Kokkos::PerTeam(team), [&] { v(0) += 1; }); // want warning "several teams"
  });
}

template <class Member, class T> KOKKOS_FUNCTION void normalise(const Member &team, T *pivot, T *row, int n) {
  const T zero(0);
  T sum(0);
  Kokkos::parallel_reduce(Kokkos::TeamThreadRange(team, n), [&](int i, T &part) { part += row[i]; }, sum);
  if (sum == zero) *pivot = -*pivot; // want warning "every thread of the team"
}

template <class View> struct Eliminate {
  View pivots, rows;
  template <class Member> KOKKOS_FUNCTION void operator()(const Member &team) const {
    const int r = team.league_rank();
    const double old = pivots(r);
    Kokkos::single(Kokkos::PerTeam(team), [&] { pivots(r) = 1 / old; }); // want warning "still be reading"
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 64), [&](int i) { rows(r, i) *= old; });
  }
};

void histogram(Kokkos::View<int *> bin, Kokkos::View<int *> counts, Kokkos::Experimental::ScatterView<int *> scattered, int n) {
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { counts(bin(i))++; }); // want warning "several iterations update"
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { scattered.access()(bin(i)) += 1; });
}

template <class Metric> struct Inject {
  Kokkos::View<int> next;
  Kokkos::View<int *> cell;
  KOKKOS_FUNCTION void operator()(int i) const { cell(next()++) = i; } // want warning "race on 'next'"
};

struct Spectrum {
  using Team = Kokkos::TeamPolicy<>::member_type;
  Kokkos::View<double *> own, common, weight;
  KOKKOS_FUNCTION void carve(const Team &team) {
    own = Kokkos::View<double *>(team.thread_scratch(1), 8);
    common = Kokkos::View<double *>(team.team_scratch(1), 8);
  }
  KOKKOS_FUNCTION void add(const Team &team, int n) {
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int j) {
      own(0) += weight(j);
      common(0) += weight(j); // want warning "race on 'common'"
    });
  }
};
