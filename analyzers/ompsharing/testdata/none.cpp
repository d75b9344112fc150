int global, ticks;
#pragma omp threadprivate(ticks)

void none(int n, int chunk, int x, double *v) {
  const int width = 4;
  int i, scratch;
#pragma omp parallel for default(none) shared(n, v)
  for (i = 0; i < n; i++) {
    int local = ticks + width + sizeof(x);
    v[i] = local + x; // want error "'x' is used under default\\(none\\)"
    v[i] += x;
  }
#pragma omp parallel for default(none) shared(n) schedule(static, chunk) // want error "'chunk'"
  for (i = 0; i < n; i++);
#pragma omp parallel default(none) num_threads(chunk)
  {
#pragma omp single private(scratch)
    scratch = 0;
#pragma omp task firstprivate(x) // want error "'x'"
    x++;
  }
#pragma omp parallel default(firstprivate)
  x += global; // want error "'global' needs a clause of its own"
#pragma omp target defaultmap(none : scalar) map(x)
  v[x] = n; // want error "'n' is used under defaultmap"
}

struct Counter {
  int count;
  static int all;
  void add() {
#pragma omp parallel default(none)
    count = all;
  }
};
