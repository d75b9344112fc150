#include <omp.h>

void work(void);

void league(int n, int *v) {
#pragma omp target // want error "can hold nothing else"
  {
    work();
#pragma omp teams
    work();
  }
#pragma omp target teams
  {
    v[0] = omp_get_team_num();
    v[1] = omp_get_thread_num(); // want warning "directly in a 'teams' region"
#pragma omp single // want error "directly in a 'teams' region"
    work();
#pragma omp distribute
    for (int i = 0; i < n; i++) v[i] = omp_get_thread_num();
#pragma omp loop bind(teams)
    for (int i = 0; i < n; i++) v[i] = omp_get_thread_num(); // want warning "in any order"
  }
#pragma omp parallel
  {
#pragma omp teams // want error "not in 'parallel'"
    work();
#pragma omp distribute // want error "must stand directly in a 'teams' region"
    for (int i = 0; i < n; i++) work();
#pragma omp loop bind(teams) // want error "bind.teams"
    for (int i = 0; i < n; i++) work();
#pragma omp for order(concurrent)
    for (int i = 0; i < n; i++) {
#pragma omp critical // want error "in any order"
      work();
    }
  }
#pragma omp target
  {
#pragma omp target update to(n) // want warning "already runs on the device"
  }
#pragma omp loop // want error "needs a 'bind' clause"
  for (int i = 0; i < n; i++) work();
}
