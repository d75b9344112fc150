#include <Kokkos_Core.hpp>
using Team = Kokkos::TeamPolicy<>::member_type;
using Pad = Kokkos::View<float *, Kokkos::DefaultExecutionSpace::scratch_memory_space>;

void ends(int n) {
  Kokkos::View<int *> a("a", n), b("b", n + 1);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { a(i) = b(i + 1); });
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { b(i) = a(i + 1); }); // want warning "runs 1 past"
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { if (i + 1 < n) b(i) = a(i + 1); });
  Kokkos::View<int **> square("square", n, n);
  Kokkos::parallel_for(Kokkos::MDRangePolicy<Kokkos::Rank<2>>({0, 0}, {n, n}), KOKKOS_LAMBDA(int i, int j) { square(j, i) = 0; });
}

void scratch(int n) {
  Kokkos::TeamPolicy<> policy(8, Kokkos::AUTO);
  policy.set_scratch_size(0, Kokkos::PerTeam(2 * Pad::shmem_size(n)));
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(const Team &team) {
    Pad one(team.team_scratch(0), n), two(team.team_scratch(0), n);
    Pad three(team.team_scratch(0), n); // want warning "left at level 0"
  });
  Kokkos::parallel_for(policy, KOKKOS_LAMBDA(const Team &team) {
    Pad far(team.team_scratch(1), n); // want warning "left at level 1"
  });
}
