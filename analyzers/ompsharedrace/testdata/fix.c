double scale(int n, double m[][4]) {
  int j;
  double t, kept = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    for (j = 0; j < 4; j++) { // want warning "'j'"
      t = m[i][j];            // want warning "'t'"
      kept = t * t;           // want warning "'kept'"
      m[i][j] = kept;
    }
  for (j = 0; j < 4; j++) m[0][j] = 0;
  return kept;
}
