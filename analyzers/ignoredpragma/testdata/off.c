// command: gcc -O2
void clear(int n, float *v) {
#pragma omp simd
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma omp parallel for // want warning "does not turn OpenMP on.*add -fopenmp"
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) v[i] = 1;
}
