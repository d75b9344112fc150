void work(void);

void jumps(int n) {
  for (int round = 0; round < n; round++) {
#pragma omp parallel
    {
      if (n == 1) return; // want error "'return' leaves the 'parallel' construct"
      if (n == 2) continue; // want error "'continue' leaves"
      if (n == 3) break; // want error "'break' leaves"
      if (n == 4) goto out; // want error "'goto out' leaves"
      if (n == 5) goto inside;
      while (n) break;
    inside:
      work();
    }
  }
  if (n) goto inside; // want error "'goto inside' enters"
out:
  switch (n) {
#pragma omp critical
    {
    case 1: // want error "case label enters"
      work();
    }
  }
#pragma omp for collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      if (j == 1) continue;
      if (j == 2) break; // want warning "cannot end the loop"
      switch (j) {
      default: break;
      }
    }
#pragma omp for
  for (int i = 0; i < n; i++)
    if (i) break; // want error "cannot end the loop"
}
