// Its directive stands under the build's macro, and the file that includes it has none.
inline void sum(const float *a, int n, float &total) {
#ifdef WITH_OPENMP
#pragma omp parallel for
#endif
  for (int i = 0; i < n; i++) total += a[i]; // want warning "data race on 'total'"
}
