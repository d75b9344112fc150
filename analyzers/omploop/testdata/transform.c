void transforms(int n, int *v) {
#pragma omp for collapse(2)
#pragma omp tile sizes(8)
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma omp tile sizes(8, 8)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) v[j] = 0; // want error "needs a rectangular loop nest"
#pragma omp interchange
  for (int i = 0; i < n; i++) { // want error "perfectly nested"
    v[i] = 1;
    for (int j = 0; j < n; j++) v[j] = 0;
  }
#pragma omp for
#pragma omp unroll full // want error "only with 'partial'"
  for (int i = 0; i < 4; i++) v[i] = 0;
#pragma omp for
#pragma omp unroll partial(2)
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma omp unroll full
  for (int i = 0; i < n; i++) v[i] = 0; // want error "'n' is not constant"
#pragma omp fuse looprange(2, 2) // want error "has only 2"
  {
    for (int i = 0; i < n; i++) v[i] = 0;
    for (int i = 0; i < n; i++) v[i]++;
  }
#pragma omp fuse
  {
    for (int i = 0; i < n; i++) v[i] = 0;
    v[0] = 1; // want error "nothing else in it"
  }
}
