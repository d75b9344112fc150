void work(void);

void wavefront(int n, int k) {
#pragma omp for ordered(2)
  for (int i = 1; i < n; i++)
    for (int j = n; j > 0; j--) {
#pragma omp ordered doacross(sink : i - 1, j - 1) doacross(sink : i, j + 1)
#pragma omp ordered doacross(sink : j, i) // want error "must be 'i'"
#pragma omp ordered doacross(sink : i - 1) // want error "1 of the 2 terms"
#pragma omp ordered doacross(sink : i, j, k) // want error "has 3 terms"
#pragma omp ordered doacross(sink : i * 2, j) // want error "only add to or subtract"
#pragma omp ordered doacross(sink : i - k, j) // want error "constant integer"
#pragma omp ordered doacross(sink : i + 1, j) // want warning "later iteration"
#pragma omp ordered // want error "needs a 'doacross' or 'depend' clause"
      work();
#pragma omp ordered doacross(source :)
    }
#pragma omp for ordered
  for (int i = 0; i < n; i++) {
#pragma omp ordered doacross(source :)
#pragma omp ordered
    work();
#pragma omp ordered // want warning "second 'ordered' block"
    work();
  }
#pragma omp for ordered
  for (int i = 0; i < n; i++)
    if (i % 2) {
#pragma omp ordered
      work();
    } else {
#pragma omp ordered
      work();
    }
#pragma omp for simd ordered(1) // want warning "cannot have a number of loops"
  for (int i = 0; i < n; i++) work();
#pragma omp for collapse(2) ordered(1) // want error "must cover all 2"
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) work();
}
