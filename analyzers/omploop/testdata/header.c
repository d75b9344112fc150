int length(int);
int own;
#pragma omp threadprivate(own)

void headers(int n, double x, int *v) {
  int i, j;
#pragma omp for
  while (n) n--; // want error "must be followed by a for loop"
#pragma omp for
  for (; i < n; i++) v[i] = 0; // want error "setting one counter"
#pragma omp for
  for (int k; k < n; k++) v[k] = 0; // want error "no start value"
#pragma omp for
  for (x = 0; x < 1; x++) v[0] = 0; // want error "has type 'double'"
#pragma omp for
  for (i = 0; i * i < n; i++) v[i] = 0; // want error "compare the counter 'i' itself"
#pragma omp for
  for (i = 0; i < x; i++) v[i] = 0; // want warning "must be an integer like the counter"
#pragma omp for
  for (i = 0; i < n - i; i++) v[i] = 0; // want error "uses its own counter"
#pragma omp for
  for (i = 1; i < n; i *= 2) v[i] = 0; // want error "one fixed step"
#pragma omp for
  for (i = 0; i < n; i += 0.5) v[i] = 0; // want error "must be an integer"
#pragma omp for
  for (i = 0; i < n; i += 0) v[i] = 0; // want error "is zero"
#pragma omp for
  for (i = n; i < 0; i--) v[i] = 0; // want warning "goes down"
#pragma omp for
  for (i = 0; i != n; i += 2) v[i] = 0; // want warning "step of 1 or -1"
#pragma omp for
  for (own = 0; own < n; own++) v[own] = 0; // want error "threadprivate"
#pragma omp for firstprivate(i)
  for (i = 0; i < n; i++) v[i] = 0; // want error "cannot be listed in 'firstprivate'"
#pragma omp parallel loop lastprivate(i, j) // want error "'j' is not one"
  for (i = 0; i < n; i++) j = i;

#pragma omp for lastprivate(i)
  for (i = n - 1; 0 <= i; i = i - 2) v[i] = 0;
#pragma omp simd linear(i)
  for (i = 0; i != length(n); ++i) v[i] = 0;
#pragma omp for
  for (int *p = v; p < v + n; p += n) *p = 0;
}

void nests(int n, int *v) {
#pragma omp for collapse(2)
  for (int i = 0; i < n; i++) v[i] = 0; // want error "needs 2 nested for loops"
#pragma omp for collapse(2)
  for (int i = 0; i < n; i++) {
    v[i] = 0;
    for (int j = 2 * i + 1; j < n; j++) v[j]++;
  }
#pragma omp for collapse(2)
  for (int i = 0; i < n; i++) {
    if (v[i]) continue; // want warning "cannot hold 'continue'"
    for (int j = 0; j < length(i); j++) v[j]++; // want warning "must have the form"
  }
#pragma omp for collapse(2)
  for (int i = 0; i < n; i++) {
    int m = v[i];
    for (int j = 0; j < m; j++) v[j]++; // want error "does not exist yet"
  }
#pragma omp for collapse(2) schedule(dynamic) // want warning "non-rectangular"
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++) v[j]++;
#pragma omp for collapse(2)
  for (int i = 1; i < n; i++)
    for (int j = 0; j < n; j += i) v[j]++; // want warning "counter of another loop"
}
