double draw(void), relay(void), locked(void);
void add(double *into, double x), put(int i, double x);

double run(int n, double *v) {
  double sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    v[i] = draw();   // want warning "data race on 'state': it has static storage"
    add(&sum, v[i]); // want warning "'sum': every thread writes it through 'add'"
    add(&v[i], locked());
    put(i, v[i]);
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp critical
    v[i] = draw();
  }
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    v[i] += relay(); // want warning "data race on 'state'"
  return sum;
}
