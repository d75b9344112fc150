// options: -strict
void unscheduled(int n, double *a, double *b) {
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < n; i++) a[i] = i; // want warning "possible data race.*unless the compiler supplies the missing clause"
#pragma omp for
    for (int i = 0; i < n; i++) b[i] = a[i];
  }
}
