void work(void);

void worksharing(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
#pragma omp barrier // want error "'barrier' needs all threads of the team"
#pragma omp single // want error "enclosing 'parallel for' region"
    work();
#pragma omp masked // want error "any thread of the team may run"
    work();
#pragma omp taskgroup
    {
#pragma omp barrier // want warning "needs all threads"
    }
#pragma omp parallel
    {
#pragma omp barrier
#pragma omp masked
      work();
    }
#pragma omp ordered // want error "needs an 'ordered' clause"
    work();
  }
#pragma omp parallel for ordered
  for (int i = 0; i < n; i++) {
#pragma omp ordered
    work();
#pragma omp task
#pragma omp ordered // want error "not in 'task'"
    work();
  }
}

void lanes(int n, int *v) {
#pragma omp simd
  for (int i = 0; i < n; i++) {
#pragma omp critical // want error "lanes of one thread"
    work();
#pragma omp atomic
    v[0]++;
#pragma omp ordered simd
    work();
#pragma omp ordered // want error "needs the clause 'simd'"
    work();
  }
}

void sections(void) {
#pragma omp critical(log)
  {
#pragma omp critical(queue)
    work();
#pragma omp critical(log) // want error "waits for itself forever"
    work();
  }
#pragma omp critical
#pragma omp critical // want warning "unnamed critical section inside another"
  work();
#pragma omp critical(queue) hint(2) // want warning "hint 2 here, but 0 elsewhere"
  work();
#pragma omp critical hint(1) // want error "needs a name"
  work();
}

void cancelling(int n) {
#pragma omp cancel parallel // want error "directly in a 'parallel' construct"
#pragma omp parallel
  {
#pragma omp cancel parallel
#pragma omp for nowait
    for (int i = 0; i < n; i++) {
#pragma omp cancel for // want warning "with 'nowait' cannot be cancelled"
    }
#pragma omp task
    {
#pragma omp cancel taskgroup // want warning "no task group"
    }
#pragma omp taskgroup
#pragma omp task
    {
#pragma omp cancel taskgroup
    }
  }
}
