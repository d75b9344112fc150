// command: gcc -O2 -fopenmp
void clear(int n, float *v) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) v[i] = 0;
}
