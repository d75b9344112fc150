void loops(int n, int *v) {
#pragma acc parallel loop
  while (n) n--; // want error "must be followed by a for loop"
#pragma acc parallel loop
  for (float x = 0; x < 1; x++) v[0] = 0; // want error "has type 'float'"
#pragma acc parallel loop
  for (int i = 0;; i++) v[i] = 0; // want error "compare the counter"
#pragma acc parallel loop
  for (int i = 1; i < n; i *= 2) v[i] = 0; // want error "one fixed step"
#pragma acc parallel loop seq
  for (int i = 1; i < n; i *= 2) v[i] = 0;
#pragma acc parallel loop tile(8, *) // want error "the nest has only 1"
  for (int i = 0; i < n; i++)
    while (v[i]) v[i]--; // want error "only for loops"
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++) {
    v[i] = 0; // want error "tightly nested"
    for (int j = 0; j < n; j++) v[j]++;
    for (int j = 0; j < n; j++) v[j]--; // want error "second loop"
  }
#pragma acc parallel loop collapse(2)
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) v[j]++; // want warning "rectangular"
#pragma acc parallel loop collapse(force : 2)
  for (int i = 0; i < n; i++) {
    v[i] = 0;
#pragma acc atomic // want error "no directive"
    v[0]++;
    for (int j = 0; j < n; j++) v[j]++;
  }
}
