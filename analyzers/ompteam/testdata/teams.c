#include <omp.h>

void reserve(int);

static void clear(int n, int *v) {
#pragma omp for // want warning "no parallel region is active"
  for (int i = 0; i < n; i++) v[i] = 0;
}

static void fill(int n, int *v) {
#pragma omp for
  for (int i = 0; i < n; i++) v[i] = omp_get_num_threads();
}

void library(int n, int *v) {
#pragma omp for
  for (int i = 0; i < n; i++) v[i] = omp_get_num_threads();
}

int main(void) {
  int v[64];
  reserve(omp_get_num_threads()); // want warning "returns 1"
  if (omp_get_num_threads() != 1) return 1;
  int id = omp_get_thread_num(); // want warning "0 in every thread"
  clear(64, v);
#pragma omp parallel
  v[id] = 1;
#pragma omp parallel
  fill(64, v);
#pragma omp parallel // want warning "every thread runs the whole of this loop"
  for (int i = 0; i < 64; i++) v[i] += i;
#pragma omp parallel
  for (int i = omp_get_thread_num(); i < 64; i += omp_get_num_threads()) v[i] = i;
#pragma omp parallel
  for (int step = 0; step < 4; step++) fill(64, v);
#pragma omp parallel
  {
#pragma omp parallel for // want warning "new team in every thread"
    for (int i = 0; i < 64; i++) v[i]++;
  }
}
