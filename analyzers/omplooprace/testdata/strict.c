// options: -strict
void scatter(int n, double *y, const int *index) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) y[index[i]] += 1; // want warning "unless the indices never repeat"
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    y[index[i]] += 1;
  }
}
