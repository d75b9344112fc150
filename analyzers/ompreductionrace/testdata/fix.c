double grid(int n, const double *m) {
  double sum = 0, low = m[0];
#pragma omp parallel
#pragma omp for
  for (int i = 0; i < n; i++)
    if (low > m[i]) low = m[i]; // want warning "min"
#pragma omp target teams distribute map(sum) map(to : m[0 : n * n])
  for (int r = 0; r < n; r++) {
#pragma omp parallel for
    for (int c = 0; c < n; c++) sum += m[r * n + c]; // want warning "'sum'"
  }
  return sum + low;
}

double orphaned(int n, const double *v) {
  double own = 0;
#pragma omp for simd
  for (int i = 0; i < n; i++) own += v[i]; // want warning "every SIMD lane"
  return own;
}
