#include <Kokkos_Core.hpp>
using Team = Kokkos::TeamPolicy<>::member_type;

void barriers(Kokkos::View<int **> a) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(8, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    if (team.league_rank() == 0) team.team_barrier();
    if (team.team_rank() == 0) team.team_barrier(); // want warning "only some threads"
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 9), [&](int i) {
      int sum = 0;
      Kokkos::parallel_reduce(Kokkos::ThreadVectorRange(team, 9), [&](int j, int &part) { part += a(i, j); }, sum);
      team.team_barrier(); // want warning "only some threads"
    });
  });
}

void values(Kokkos::View<int **> a) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(8, Kokkos::AUTO), KOKKOS_LAMBDA(const Team &team) {
    int lost = 0, kept = 0, sent = 0;
    const int r = team.league_rank();
    Kokkos::single(Kokkos::PerTeam(team), [&] {
      lost = a(r, 0); // want warning "sets 'lost' for one thread"
      kept = a(r, 1);
      sent = a(r, 2);
    });
    team.team_broadcast(sent, 0);
    Kokkos::single(Kokkos::PerTeam(team), [&] { a(r, 3) = kept; });
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 4, 9), [&](int i) { a(r, i) = lost + sent; });
  });
}

template <class Member, class Vector> KOKKOS_FUNCTION void divide(const Member &team, const Vector &x, int n) {
  double pivot = 1;
  Kokkos::single(Kokkos::PerTeam(team), [&] { pivot = x(n); }); // want warning "sets 'pivot' for one thread"
  Kokkos::parallel_for(Kokkos::TeamThreadRange(team, n), [&](int j) { x(j) /= pivot; });
}
