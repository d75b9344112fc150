// options: -possible
#include <omp.h>

int step(void);

void opposite(omp_lock_t *in, omp_lock_t *out) {
#pragma omp parallel sections
  {
    {
      omp_set_lock(in);
      omp_set_lock(out);
      omp_unset_lock(out);
      omp_unset_lock(in);
    }
#pragma omp section
    {
      omp_set_lock(out);
      omp_set_lock(in); // want warning "holds 'out' and waits for 'in', while another"
      omp_unset_lock(in);
      omp_unset_lock(out);
    }
  }
}

void edges(omp_lock_t *locks, const int *from, const int *to, int n) {
#pragma omp parallel for
  for (int e = 0; e < n; e++) {
    omp_set_lock(&locks[from[e]]);
    omp_set_lock(&locks[to[e]]); // want warning "possible deadlock"
    omp_unset_lock(&locks[to[e]]);
    omp_unset_lock(&locks[from[e]]);
    if (from[e] < to[e]) {
      omp_set_lock(&locks[from[e]]);
      omp_set_lock(&locks[to[e]]);
      omp_unset_lock(&locks[to[e]]);
      omp_unset_lock(&locks[from[e]]);
    }
  }
}

void one_leaves(int *failed, int rounds) {
#pragma omp parallel
  for (int r = 0; r < rounds; r++) {
    if (!step()) failed[omp_get_thread_num()] = 1;
#pragma omp barrier // want warning "only some threads"
    if (failed[omp_get_thread_num()]) break;
  }
}
