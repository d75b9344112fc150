int fib(int n) {
  int a, b;
  if (n < 2) return n;
#pragma omp task
  a = fib(n - 1); // want warning "only the 'task' construct's own copy of 'a'"
#pragma omp task shared(b)
  b = fib(n - 2);
#pragma omp taskwait
  return a + b;
}

double reduced(int n, const double *v) {
  double sum = 0;
#pragma omp target map(to : v[0:n])
#pragma omp teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) sum += v[i]; // want warning "own copy of 'sum'"
  return sum;
}

double combined(int n, const double *v) {
  double sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(to : v[0:n])
  for (int i = 0; i < n; i++) sum += v[i];
  return sum;
}

int counter(int n, int *v) {
  int i;
#pragma omp parallel for
  for (i = 0; i < n; i++) v[i] = 0; // want warning "own copy of 'i'"
  return i;
}

int last_square(int n, int *v) {
  int t = 0;
#pragma omp parallel for private(t)
  for (int i = 0; i < n; i++) {
    t = v[i] * v[i]; // want warning "own copy of 't'"
    v[i] = t;
  }
  return t;
}

int scratch(int n, int *v) {
  int t = 1, i;
#pragma omp parallel for private(t)
  for (i = 0; i < n; i++) {
    t = v[i];
    v[i] = t * t;
  }
  for (i = 0; i < n; i++) v[i]++;
  return t;
}
