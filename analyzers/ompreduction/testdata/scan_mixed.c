// flags: -fopenmp-version=52
void f(int n, int *a, int s, int t) {
#pragma omp simd reduction(inscan, +: s) reduction(+: t) // want error "all must"
  for (int i = 0; i < n; i++) {
    s += a[i];
#pragma omp scan inclusive(s)
    t += s;
  }
}
