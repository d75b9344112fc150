#include <math.h>

double forms(int n, const double *v, int *hits) {
  double sum = 0, product = 1, low = v[0], high = v[0], top = v[0];
  int all = 1;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    sum = sum + v[i] * 2 - 1;       // want warning "'sum': every thread updates it, with no \\+ reduction"
    product *= v[i];                // want warning "no \\* reduction"
    if (v[i] < low) low = v[i];     // want warning "no min reduction"
    high = fmax(high, v[i]);        // want warning "no max reduction"
    top = top > v[i] ? top : v[i];  // want warning "no max reduction"
    all = all && v[i] > 0;          // want warning "no && reduction"
    if (v[i] == 0) (*hits)++;       // want warning "hits"
  }
  return sum + product + low + high + top + all;
}

double right(int n, const double *v, int *bins) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum, bins[0 : 4])
  for (int i = 0; i < n; i++) {
    sum += v[i];
    bins[i % 4]++;
  }
#pragma omp parallel
  {
    double part = 0;
#pragma omp for nowait
    for (int i = 0; i < n; i++) part += v[i];
#pragma omp atomic
    sum += part;
  }
#pragma omp target teams distribute parallel for reduction(+ : sum) map(to : v[0 : n])
  for (int i = 0; i < n; i++) sum += v[i];
#pragma omp target teams loop reduction(+ : sum) map(to : v[0 : n])
  for (int i = 0; i < n; i++) sum += v[i];
#pragma omp parallel
#pragma omp single
#pragma omp taskloop reduction(+ : sum)
  for (int i = 0; i < n; i++) sum += v[i];
  return sum;
}

double levels(int n, const double *m) {
  double sum = 0;
#pragma omp target teams distribute map(sum) map(to : m[0 : n * n])
  for (int r = 0; r < n; r++) {
#pragma omp parallel for reduction(+ : sum) // want warning "does not span the teams"
    for (int c = 0; c < n; c++) sum += m[r * n + c];
  }
#pragma omp parallel for
  for (int r = 0; r < n; r++) {
    double row = 0;
#pragma omp simd
    for (int c = 0; c < n; c++) row += m[r * n + c]; // want warning "every SIMD lane updates it"
#pragma omp atomic
    sum += row;
  }
#pragma omp parallel
  {
    double part = 0;
#pragma omp for
    for (int i = 0; i < n; i++) part += m[i];
    sum += part; // want warning "'sum'"
  }
  return sum;
}

int rank(void);

void histograms(int n, const double *x, const int *key, int *bins, int *buckets, int *calls) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int bin = (int)(x[i] * 10);
    bins[bin < 9 ? bin : 9]++; // want warning "'bins"
    buckets[key[i] % 16]++;    // want warning "'buckets"
  }
#pragma omp parallel
  if (rank() == 0) ++*calls;
}
