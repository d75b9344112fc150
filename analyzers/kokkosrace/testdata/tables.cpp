#include <Kokkos_Core.hpp>
using Team = Kokkos::TeamPolicy<>::member_type;
using Counts = Kokkos::View<int *>;

void countsTooSoon(Counts bin, Counts counts, int teams, int bins) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(teams, 256).set_scratch_size(0, Kokkos::PerTeam(bins * sizeof(int))), KOKKOS_LAMBDA(const Team &team) {
    int *histogram = (int *)team.team_shmem().get_shmem(bins * sizeof(int));
    const int mine = bin(team.league_rank() * team.team_size() + team.team_rank());
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int i) { histogram[i] = 0; });
    Kokkos::atomic_add(&histogram[mine], 1); // want warning "data race on 'histogram'"
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int i) { Kokkos::atomic_add(&counts(i), histogram[i]); });
  });
}

void addsUpTooSoon(Counts bin, Counts counts, int teams, int bins) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(teams, 256).set_scratch_size(0, Kokkos::PerTeam(bins * sizeof(int))), KOKKOS_LAMBDA(const Team &team) {
    int *histogram = (int *)team.team_shmem().get_shmem(bins * sizeof(int));
    const int mine = bin(team.league_rank() * team.team_size() + team.team_rank());
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int i) { histogram[i] = 0; });
    team.team_barrier();
    Kokkos::atomic_add(&histogram[mine], 1);
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int i) { Kokkos::atomic_add(&counts(i), histogram[i]); }); // want warning "data race on 'histogram'"
  });
}

void waits(Counts bin, Counts counts, int teams, int bins) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<>(teams, 256).set_scratch_size(0, Kokkos::PerTeam(bins * sizeof(int))), KOKKOS_LAMBDA(const Team &team) {
    int *histogram = (int *)team.team_shmem().get_shmem(bins * sizeof(int));
    const int mine = bin(team.league_rank() * team.team_size() + team.team_rank());
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int i) { histogram[i] = 0; });
    team.team_barrier();
    Kokkos::atomic_add(&histogram[mine], 1);
    team.team_barrier();
    Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bins), [&](int i) { Kokkos::atomic_add(&counts(i), histogram[i]); });
  });
}
