// What is not known hides only the races that depend on it.
#include <no_such_library.h>
#include <immintrin.h>

void tic(), toc();
void split(double x, double &whole, double &rest);
void fill(int row, double *buffer);
static void warm(float x) { auto kept = unknown(x); }

void around(float *a, int n, Money *prices) {
  float t, last;
  Money total;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    __m256 v = _mm256_set1_ps(0);
    auto w = unknown(a[i]);
    warm(a[i]);
    tic();
    t = a[i]; // want warning "'t': every thread uses it as scratch space"
    a[i] = t * t;
    toc();
#if !SOME_SWITCH
    last = a[i]; // want warning "'last'"
#endif
  }
}

void outputs(double *x, int n) {
  double whole, rest, row[8], rows[8], given = 1;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    split(x[i], whole, rest); // want warning "'whole': every thread uses it as scratch space"
    fill(i, row);             // want warning "'row'"
    fill(i, rows);
    split(x[i], given, given);
    x[i] = whole + row[0] + rows[i] + given;
  }
}
