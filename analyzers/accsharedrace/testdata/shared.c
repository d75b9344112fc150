void scratch(int n, float *v, int *count) {
  float pair[2], t;
  int j;
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    pair[0] = v[i]; // want warning "'pair.0.': every gang uses it as scratch space"
    v[i] = pair[0] * 2;
  }
#pragma acc parallel loop copy(t)
  for (int i = 0; i < n; i++) {
    t = v[i]; // want warning "'t'"
    v[i] = t * t;
  }
#pragma acc parallel loop private(pair)
  for (int i = 0; i < n; i++) {
    t = v[i];
    for (j = 0; j < 2; j++) pair[j] = t;
    v[i] = pair[0] * pair[1];
  }
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
#pragma acc atomic
    count[0]++; // want warning "atomically, but another gang reads it without protection"
    v[i] = count[0];
  }
}
