#include <stdio.h>
#include <stdlib.h>

double weights[8];
#pragma acc declare create(weights)

void neverCopiedIn(int n, double *y) {
#pragma acc parallel loop copyout(y[0 : n])
  for (int i = 0; i < n; i++) y[i] += 1; // want warning "no values were copied"
#pragma acc parallel loop copyout(zero : y[0 : n])
  for (int i = 0; i < n; i++) y[i] += 1;
}

void guarded(int n, int blocks, int first, double *y, double *z) {
#pragma acc parallel loop copyout(y[0 : n], z[0 : n])
  for (int i = 0; i < blocks * 64; i++) {
    if (i < n) y[i] += 1; // want warning "no values were copied"
    if (!first) z[i] += 1;
  }
}

int probes(int n, int *flag, double *v) {
#pragma acc serial copyin(flag[0 : 1])
  flag[0] = 1;
  if (flag[0] == 1) return 0;
#pragma acc data copy(v[0 : n])
  {
    v[0] = 0;
#pragma acc serial
    v[1] = v[0];
  }
  return 1;
}

void declared(double *y) {
  weights[0] = 1;
#pragma acc update device(weights)
#pragma acc serial copyout(y[0 : 1])
  y[0] = weights[0];
  weights[0] = 2;
#pragma acc serial copyout(y[0 : 1])
  y[0] = weights[0]; // want warning "device reads old values of 'weights'"
}

double shortUpdate(int n, double *v) {
  double sum = 0;
#pragma acc data create(v[0 : n])
  {
#pragma acc parallel loop
    for (int i = 0; i < n; i++) v[i] = i;
#pragma acc update self(v[0 : n - 1])
    sum = v[0];
    for (int i = 0; i < n; i++) sum += v[i]; // want warning "host reads old values of 'v'"
  }
  return sum;
}

void tooLong(int n) {
  double *v = malloc(n * sizeof(double));
#pragma acc parallel loop copyout(v[2 : n]) // want warning "reaches element n \\+ 1"
  for (int i = 2; i < n; i++) v[i] = 0;
#pragma acc parallel loop present(v[0 : n]) // want warning "has been deleted"
  for (int i = 0; i < n; i++) v[i] = 0;
}

void rows(int n, double **m) {
#pragma acc parallel loop copy(m[0 : n])
  for (int i = 0; i < n; i++) m[i][0] = 0; // want warning "follows a pointer in 'm\\[0 : n\\]'"
#pragma acc parallel loop copy(m[0 : n][0 : n])
  for (int i = 0; i < n; i++) m[i][0] = 0;
}
