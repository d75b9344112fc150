float values(int n, float *v, float scale) {
  float t, last = 0, kept = 0, sum = 0;
#pragma acc parallel loop private(scale, t) copy(v[0:n])
  for (int i = 0; i < n; i++) {
    t = v[i];
    v[i] = t * scale; // want warning "'scale' is read before it is set"
  }
#pragma acc serial copyin(v[0:n])
  last = v[n - 1]; // want warning "own copy of 'last'"
#pragma acc kernels copyin(v[0:n])
  kept = v[0];
#pragma acc parallel copyin(v[0:n])
  {
#pragma acc loop reduction(+ : sum)
    for (int i = 0; i < n; i++) sum += v[i];
  }
  return last + kept + sum;
}
