#include <openacc.h>

double wrongQueue(int n, double *a, double *b) {
#pragma acc parallel loop copyout(a[0 : n]) async(1)
  for (int i = 0; i < n; i++) a[i] = i;
#pragma acc parallel loop copyout(b[0 : n]) async(2)
  for (int i = 0; i < n; i++) b[i] = i;
  acc_wait(1);
  return a[0] + b[0]; // want warning "reads 'b' while it may still be copied back"
}

void twoQueues(int n, double *a, double *b) {
#pragma acc data create(a[0 : n]) copyout(b[0 : n])
  {
#pragma acc parallel loop async(1)
    for (int i = 0; i < n; i++) a[i] = i;
#pragma acc parallel loop async(2) wait(1)
    for (int i = 0; i < n; i++) b[i] = a[i];
#pragma acc parallel loop async(3)
    for (int i = 0; i < n; i++) a[i] = b[i]; // want warning "may still be writing it"
#pragma acc wait
  }
}

void endsEarly(int n, double *v) {
#pragma acc data copy(v[0 : n]) // want warning "may still be writing it"
  {
#pragma acc parallel loop async
    for (int i = 0; i < n; i++) v[i] *= 2;
  }
}

double routines(int n, double *v) {
  acc_copyin(v, n * sizeof *v);
#pragma acc parallel loop present(v[0 : n])
  for (int i = 0; i < n; i++) v[i] *= 2;
  acc_update_self(v, n * sizeof *v);
  double first = v[0];
#pragma acc parallel loop present(v[0 : n])
  for (int i = 0; i < n; i++) v[i] = i;
  acc_delete(v, n * sizeof *v);
  return first + v[1]; // want warning "never copied back"
}
