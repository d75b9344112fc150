void loops(int n, float *a, float *b, float g[][32]) {
#pragma acc parallel loop
  for (int i = 1; i < n; i++) a[i] += a[i - 1]; // want warning "data race on 'a.i.'"
#pragma acc kernels loop independent
  for (int i = 1; i < n; i++) a[i] += a[i - 1]; // want warning "data race"
#pragma acc parallel loop gang
  for (int i = 0; i < n; i++)
#pragma acc loop vector
    for (int j = 1; j < 32; j++) g[i][j] += g[i][j - 1]; // want warning "data race"

#pragma acc kernels loop gang
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
#pragma acc parallel loop auto
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
#pragma acc serial loop
  for (int i = 1; i < n; i++) a[i] += a[i - 1];
#pragma acc parallel loop
  for (int i = 0; i < n; i++)
#pragma acc loop seq
    for (int j = 1; j < 32; j++) g[i][j] += g[i][j - 1];
}

void gangs(int n, float *a, float *b) {
#pragma acc parallel
  {
#pragma acc loop
    for (int i = 0; i < n; i++) a[i] = i; // want warning "one gang writes it while another may read it"
#pragma acc loop
    for (int i = 0; i < n; i++) b[i] = a[n - 1 - i];
  }
#pragma acc parallel
  {
#pragma acc loop
    for (int i = 0; i < n; i++) a[i] = i;
#pragma acc loop
    for (int i = 0; i < n; i++) b[i] = a[i];
  }
#pragma acc kernels
  {
#pragma acc loop independent
    for (int i = 0; i < n; i++) a[i] = i;
#pragma acc loop independent
    for (int i = 0; i < n; i++) b[i] = a[n - 1 - i];
  }
}
