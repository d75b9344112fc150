void lanes(int n, float *a, float *b) {
#pragma omp simd
  for (int i = 1; i < n; i++) a[i] = a[i - 1] + 1; // want warning "data race"
#pragma omp simd safelen(8)
  for (int i = 4; i < n; i++) a[i] = a[i - 4] + 1; // want warning "data race"
#pragma omp parallel for simd safelen(4)
  for (int i = 4; i < n; i++) a[i] = a[i - 4] + 1; // want warning "data race"
#pragma omp simd safelen(4)
  for (int i = 4; i < n; i++) a[i] = a[i - 4] + 1;
#pragma omp simd
  for (int i = 0; i < n - 1; i++) a[i] = a[i + 1] + 1;
  int k = 0;
#pragma omp parallel for linear(k : 2)
  for (int i = 0; i < n; i++) {
    a[k] = a[k + 1] = b[i];
    k += 2;
  }
}

void in_order(int n, float *a, float g[][16]) {
#pragma omp parallel for ordered
  for (int i = 1; i < n; i++) {
#pragma omp ordered
    a[i] += a[i - 1];
  }
#pragma omp parallel for ordered
  for (int i = 1; i < n; i++) {
    float before = a[i - 1];
#pragma omp ordered
    a[i] += before; // want warning "data race"
  }
#pragma omp parallel for ordered(2)
  for (int i = 1; i < n; i++)
    for (int j = 1; j < 16; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
      g[i][j] = g[i - 1][j] + g[i][j - 1];
#pragma omp ordered depend(source)
    }
}

void other_constructs(int n, float *a) {
#pragma omp target teams distribute map(a[0 : n])
  for (int i = 1; i < n; i++) a[i] += a[i - 1]; // want warning "data race"
#pragma omp taskloop
  for (int i = 1; i < n; i++) a[i] += a[i - 1]; // want warning "data race"
#pragma omp parallel loop
  for (int i = 1; i < n; i++) a[i] += a[i - 1]; // want warning "data race"
}

void orphaned(int n, float *a, float *own) {
#pragma omp for
  for (int i = 1; i < n; i++) {
    *own += a[i];
    a[i] += a[i - 1]; // want warning "data race"
  }
}

struct flags { unsigned ready : 1, done : 1; int count; };

void fields(int n, struct flags *f) {
#pragma omp parallel for
  for (int i = 1; i < n; i++) f[i].count = f[i - 1].done;
#pragma omp parallel for
  for (int i = 1; i < n; i++) f[i].ready = f[i - 1].done; // want warning "shares a memory word"
}

void wait_for_left(int), release_right(int);

void pipeline(int n, int planes, float g[][64]) {
#pragma omp parallel
  for (int k = 0; k < planes; k++) {
    wait_for_left(k);
#pragma omp for schedule(static) nowait
    for (int j = 1; j < n; j++) g[k][j] += g[k][j - 1];
    release_right(k);
  }
}
