void scale(double *a, int n, int gpu) {
#pragma omp target teams loop map(a[0:n]) // want warning "'target teams loop' region does not name"
  for (int i = 0; i < n; i++) a[i] *= 2;

#pragma omp target teams loop map(a[0:n]) device(gpu)
  for (int i = 0; i < n; i++) a[i] *= 2;

#pragma omp parallel for
  for (int i = 0; i < n; i++) a[i] *= 2;
}
