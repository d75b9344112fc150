int cell_of(double x);

void deposit(int n, const double *x, double *sum, double *weight, int normalise) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    int cell = cell_of(x[i]);
    sum[cell] += x[i]; // want warning "data race on 'sum\\[cell\\]'"
    if (normalise) {
#pragma omp atomic
      weight[cell] += 0.5;
    }
  }
}

void own_item(int n, const int *item, const int *cell, double *speed, double *weight) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    speed[item[i]] += 0.5;
#pragma omp atomic
    weight[cell[i]] += 0.5;
  }
}
