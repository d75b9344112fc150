#include <omp.h>

void work(int);

static void meet(void) {
#pragma omp barrier
}
static void phase(void) { meet(); }
static void maybe(int together) {
  if (together) meet();
}
static void own_team(void) {
#pragma omp parallel
  meet();
}
static void note(void) {
#pragma omp critical(log)
  work(0);
}

void calls(int n) {
#pragma omp parallel
  {
    phase();
#pragma omp single
    {
      phase(); // want warning "reaches a 'barrier' construct"
      maybe(0);
      own_team();
    }
#pragma omp critical(log)
    note(); // want warning "already in"
#pragma omp critical(queue)
    note();
  }
}

void conditions(int n) {
  int id;
#pragma omp parallel private(id)
  {
    id = omp_get_thread_num();
    if (id % 2 == 0) {
#pragma omp for // want warning "only some threads"
      for (int i = 0; i < n; i++) work(i);
    }
    if (id == 0) work(0);
    if (n > 1) meet();
    for (int i = id * n; i < id * n + n; i++) meet();
    for (int i = id; i < n; i += omp_get_num_threads()) meet(); // want warning "only some threads"
  }
}

void orphan(void) {
  if (omp_get_thread_num() > 3) return;
#pragma omp barrier // want warning "only some threads"
}
