#include <stdio.h>
#include <stdlib.h>

void neverCopiedIn(int n, double *x, double *y) {
#pragma omp target map(alloc : x[0 : n]) map(from : y[0 : n])
  for (int i = 0; i < n; i++) y[i] = x[i]; // want warning "reads 'x', but no values were copied"
}

void scratch(int n, double *x, double *y) {
#pragma omp target data map(alloc : x[0 : n]) map(from : y[0 : n])
  {
#pragma omp target
    for (int i = 0; i < n; i++) x[i] = i;
#pragma omp target
    for (int i = 0; i < n; i++) y[i] = x[i];
  }
}

void neverCopiedOut(int n, double *y) {
#pragma omp target map(to : y[0 : n])
  for (int i = 0; i < n; i++) y[i] *= 2; // want warning "writes to 'y' is lost"
}

void inPlace(int n, double *y) {
#pragma omp target map(to : y[0 : n])
  for (int i = 0; i < n; i++)
    if (y[i] < 0) y[i] = 0; // want warning "writes to 'y' is lost"
}

void inPlaceAsStep(int n, double *y, double *sum) {
#pragma omp target map(to : y[0 : n]) map(sum[0 : 1])
  for (int i = 0; i < n; i++) {
    if (y[i] < 0) y[i] = 0;
    *sum += y[i];
  }
}

void forgotten(int n, double *x, double *y) {
#pragma omp target map(to : x[0 : n])
  for (int i = 0; i < n; i++) y[i] = x[i]; // want warning "nothing maps the memory"
}

double lostLocally(void) {
  double v[8] = {0};
#pragma omp target map(to : v)
  for (int i = 0; i < 8; i++) v[i] = i;
  return v[7]; // want warning "never copied back"
}

void staleHost(int n, double *v) {
#pragma omp target data map(v[0 : n])
  {
#pragma omp target
    for (int i = 0; i < n; i++) v[i] = i;
    printf("%f\n", v[0]); // want warning "host reads old values of 'v'"
#pragma omp target
    for (int i = 0; i < n; i++) v[i] = i;
#pragma omp target update from(v[0 : n])
    printf("%f\n", v[0]);
  }
}

void staleInSecondStep(int n, int steps, double *in, double *out) {
#pragma omp target data map(to : in[0 : n]) map(out[0 : n])
  for (int s = 0; s < steps; s++) {
#pragma omp target map(to : in[0 : n])
    for (int i = 0; i < n; i++) out[i] += in[i]; // want warning "device reads old values of 'in'"
    for (int i = 0; i < n; i++) in[i] = s;
  }
}

void sometimes(int n, int steps, double *v) {
#pragma omp target data map(v[0 : n])
  for (int s = 0; s < steps; s++) {
#pragma omp target
    for (int i = 0; i < n; i++) v[i] += 1;
    if (s % 10 == 0) {
#pragma omp target update from(v[0 : n])
    }
    if (s % 10 == 0) printf("%f\n", v[0]);
  }
}

void swapped(int n, int steps, double *a, double *b) {
#pragma omp target data map(a[0 : n]) map(alloc : b[0 : n])
  for (int s = 0; s < steps; s++) {
#pragma omp target
    for (int i = 0; i < n; i++) b[i] = a[i] / 2;
    double *t = a;
    a = b;
    b = t;
  }
}

void unmapped(int n) {
  double *v = malloc(n * sizeof *v);
#pragma omp target
  for (int i = 0; i < n; i++) v[i] = 0; // want warning "nothing maps the memory"
}

double notWaitedFor(int n, double *v, double *w) {
#pragma omp target map(w[0 : n]) nowait
  for (int i = 0; i < n; i++) w[i] = i;
#pragma omp taskwait
#pragma omp target map(v[0 : n]) nowait
  for (int i = 0; i < n; i++) v[i] = i;
  return w[0] + v[0]; // want warning "reads 'v' while it may still be copied back"
}
