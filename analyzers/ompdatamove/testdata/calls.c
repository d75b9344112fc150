#include <stdio.h>
#include <stdlib.h>
void elsewhere(double *);

static double *upload(int n) {
  double *v = calloc(n, sizeof *v);
#pragma omp target enter data map(to : v[0 : n])
  return v;
}

static void release(int n, double *v) {
#pragma omp target exit data map(delete : v[0 : n])
}

static void advance(int n, double *v) {
#pragma omp target map(from : v[0 : n])
  for (int i = 0; i < n; i++) v[i] += 1;
}

int main(void) {
  int n = 100;
  double *a = upload(n), *b = upload(n);
  advance(n, a);
  advance(n, b);
  printf("%f\n", a[0]); // want warning "host reads old values of 'a'"
  elsewhere(b);
  printf("%f\n", b[0]);
  release(n, a);
#pragma omp target
  a[0] = 0; // want warning "after its copy was deleted"
}
