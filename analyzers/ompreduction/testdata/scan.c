void scans(int n, int *v) {
  int sum = 0, top = 0;
#pragma omp for reduction(inscan, + : sum)
  for (int i = 0; i < n; i++) {
    v[i] = sum;
#pragma omp scan exclusive(sum)
    sum += i;
#pragma omp scan exclusive(sum) // want error "only one 'scan'"
  }
#pragma omp simd reduction(inscan, + : sum) // want error "no 'scan' directive in the loop lists it"
  for (int i = 0; i < n; i++) {
    sum += i;
#pragma omp scan inclusive(top) // want error "'top' is scanned"
    v[i] = top;
  }
#pragma omp simd reduction(inscan, + : sum) reduction(max : top)
  for (int i = 0; i < n; i++) {
    if (i) {
#pragma omp scan inclusive(sum) // want error "directly in the braces"
    }
  }
#pragma omp for reduction(inscan, + : sum) schedule(static) // want warning "'schedule' cannot be used"
  for (int i = 0; i < n; i++) {
    if (v[i]) continue; // want warning "leaves its phase"
    sum += i;
#pragma omp scan inclusive(sum)
    v[i] = sum;
  }
}
