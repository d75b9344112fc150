int solved, racy, limit;

static void count(void) {
#pragma omp atomic
  solved++; // want warning "threads write the global variable 'solved'"
}

void solve(int *x, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    x[i] = limit;
    racy++;
    count();
  }
}
