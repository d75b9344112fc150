void use(int *);

void returns(void) {
  int count = 0;
#pragma omp task shared(count)
  use(&count); // want warning "may no longer exist"
}

void iterates(int n) {
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < n; i++) {
    int item = i;
#pragma omp task shared(item)
    use(&item); // want warning "may no longer exist"
  }
}

void stacked(int n) {
#pragma omp parallel
#pragma omp single nowait
#pragma omp task
  use(&n);
}

void waits(int n) {
  int count = 0;
#pragma omp taskgroup
  {
#pragma omp task shared(count)
    use(&count);
  }
  if (n) {
#pragma omp task shared(count)
    use(&count);
  }
  if (n) {
#pragma omp taskwait
  }
#pragma omp task
  use(&count);
}
