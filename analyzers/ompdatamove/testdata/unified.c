#pragma omp requires unified_shared_memory

double shared(int n, double *v) {
#pragma omp target map(to : v[0 : n])
  for (int i = 0; i < n; i++) v[i] *= 2;
  return v[0];
}
