#include <omp.h>

void byTwoLists(int n, const int *x, const int *y, const double *rank, int width, int *cells, int *sent) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) cells[y[i] * width + x[i]]++; // want warning "data race on 'cells"
#pragma omp parallel for
  for (int i = 0; i < n; i++) sent[(int)rank[i]]++; // want warning "data race on 'sent"
#pragma omp parallel for
  for (int i = 0; i < n; i++) cells[i * width + x[i]]++;
}

void limits(int thread, int *first, int *last);

void handedOut(int n, const double *x, double *density) {
#pragma omp parallel
  {
    int first, last;
    limits(omp_get_thread_num(), &first, &last);
    for (int i = 0; i < n; i++) {
      int cell = (int)(x[i] * 10);
      if (cell >= first && cell < last) density[cell] += x[i];
    }
  }
}

int ticket(int n) {
  int next = 0, firsts = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int mine;
#pragma omp atomic capture
    mine = next++;
    if (mine == 0) firsts++;
  }
  return firsts;
}

int untilStopped(int n, const int *a) {
  int stop = 0, tried = 0, found = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp critical
    found += a[i];
    if (stop) continue;
    tried++; // want warning "data race on 'tried'"
#pragma omp critical
    if (found > 9) stop = 1;
  }
  return tried;
}
