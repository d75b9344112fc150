double scale(int n, double m[][4]) {
  int j;
  double t, kept = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (j = 0; j < 4; j++) m[i][j] *= 2; // want warning "'j'"
  for (j = 0; j < 4; j++) m[0][j] = 0;
#pragma omp parallel
#pragma omp for
  for (int i = 0; i < n; i++) {
    t = m[i][0];    // want warning "'t'"
    kept = t * t;   // want warning "'kept'"
    m[i][1] = kept;
  }
  return kept;
}
