// options: -strict
int search(int n, const int *v) {
  int negative = 0, at = -1;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    if (v[i] < 0) negative = 1; // want warning "possible data race on 'negative'.*same value"
    if (v[i] == 42) at = i;     // want warning "possible data race on 'at'.*only one through"
  }
  return negative + at;
}

void lanes(int n, float *v) {
  float t;
#pragma omp simd
  for (int i = 0; i < n; i++) {
    t = v[i] + 1; // want warning "possible data race on 't'.*unless the compiler supplies"
    v[i] = t * t;
  }
}
