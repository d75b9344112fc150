// flags: -fopenmp-version=45
void old(int n, int *v) {
#pragma omp teams // want error "needs OpenMP 5.0"
  v[0] = 1;
#pragma omp simd
  for (int i = 0; i < n; i++) {
#pragma omp atomic // want error "needs OpenMP 5.0"
    v[0]++;
  }
}
