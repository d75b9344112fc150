#include <omp.h>
#include <stdlib.h>
#include <string.h>

void temporary(int n, double *v) {
  double t;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    t = v[i] * 2; // want warning "data race on 't': every thread uses it as scratch space"
    v[i] = t * t;
  }
}

void counter(int n, double m[][8]) {
  int i, j;
#pragma omp parallel for
  for (i = 0; i < n; i++)
    for (j = 0; j < 8; j++) // want warning "'j': it counts an inner loop"
      m[i][j] = 0;
#pragma omp parallel for collapse(2)
  for (i = 0; i < n; i++)
    for (j = 0; j < 8; j++)
      m[i][j] = 1;
}

int last(int n, const int *v) {
  int seen = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    seen = v[i]; // want warning "'seen': it is shared, and every thread writes it"
  return seen;
}

void buffer(int n, int width, double *rows) {
  double *work = malloc(width * sizeof *work);
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < width; j++)
      work[j] = rows[i * width + j]; // want warning "'work.j.'"
    for (int j = 0; j < width; j++)
      rows[i * width + j] = work[width - 1 - j];
  }
#pragma omp parallel for firstprivate(work)
  for (int i = 0; i < n; i++) {
    memcpy(work, rows + i * width, width * sizeof *work); // want warning "what 'work' points to"
    rows[i * width] = work[1];
  }
  free(work);
}

void buffer_each(int n, int width, double *rows) {
  double *all = malloc(omp_get_max_threads() * width * sizeof *all);
#pragma omp parallel
  {
    double *mine = all + omp_get_thread_num() * width;
    double *also = malloc(width * sizeof *also);
#pragma omp for
    for (int i = 0; i < n; i++)
      for (int j = 0; j < width; j++)
        mine[j] = also[j] = rows[i * width + j];
    free(also);
  }
  free(all);
}

void thread_number(double *v) {
  int me;
#pragma omp parallel
  {
    me = omp_get_thread_num(); // want warning "'me'"
    v[me] = 0;
  }
#pragma omp parallel private(me)
  {
    me = omp_get_thread_num();
    v[me] = 0;
  }
}

int one_thread(int n, const int *v) {
  int x = 0;
#pragma omp parallel for num_threads(1)
  for (int i = 0; i < n; i++) x = v[i];
#pragma omp parallel for if (0)
  for (int i = 0; i < n; i++) x = v[i];
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    if (i == n - 1) x = v[i];
#pragma omp parallel
  if (omp_get_thread_num() == 0) x = omp_get_num_threads();
#pragma omp parallel
  switch (omp_get_thread_num()) {
  case 1: x++; break;
  default: break;
  }
#pragma omp parallel for lastprivate(x)
  for (int i = 0; i < n; i++) x = v[i];
  return x;
}

int only_advice(int n, const int *v) {
  int negative = 0, at = -1;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    if (v[i] < 0) negative = 1;
    if (v[i] == 42) at = i;
  }
  return negative + at;
}

void on_device(int n, float *v) {
  float t;
#pragma omp target teams distribute parallel for map(v[0 : n])
  for (int i = 0; i < n; i++) {
    t = v[i]; // want warning "'t'"
    v[i] = t + t;
  }
#pragma omp target teams map(v[0 : n])
  {
    float tile[64];
#pragma omp parallel num_threads(64)
    tile[omp_get_thread_num()] = omp_get_team_num();
  }
}

void first_use(int n, double *v) {
  static double *table;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    if (!table) table = calloc(9, sizeof *table); // want warning "'table'"
    v[i] = table[0];
  }
}

void not_shared_out(int n, double *v) {
#pragma omp target teams map(v[0 : n])
  for (int i = 0; i < n; i++) v[i] *= 2; // want warning "nothing shares the loop out"
}

void one_device_each(int n, float *v) {
  int i;
#pragma omp parallel
  {
    float *part = v + omp_get_thread_num() * n;
#pragma acc parallel loop copy(part[0 : n])
    for (i = 0; i < n; i++) part[i] = 0;
  }
}
