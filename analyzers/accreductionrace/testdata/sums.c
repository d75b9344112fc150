float sums(int n, const float *m, float *rows) {
  float sum = 0, top = 0;
#pragma acc parallel loop copy(sum)
  for (int i = 0; i < n; i++) sum += m[i]; // want warning "'sum': every gang updates it"
#pragma acc parallel loop
  for (int i = 0; i < n; i++) top = m[i] > top ? m[i] : top; // want warning "no max reduction"
#pragma acc parallel loop gang
  for (int i = 0; i < n; i++) {
    float row = 0;
#pragma acc loop vector
    for (int j = 0; j < n; j++) row += m[i * n + j]; // want warning "'row'"
    rows[i] = row;
  }
#pragma acc parallel loop gang copy(sum)
  for (int i = 0; i < n; i++)
#pragma acc loop vector reduction(+ : sum) // want warning "does not span the gangs"
    for (int j = 0; j < n; j++) sum += m[i * n + j];

#pragma acc parallel loop gang reduction(+ : sum)
  for (int i = 0; i < n; i++)
#pragma acc loop vector reduction(+ : sum)
    for (int j = 0; j < n; j++) sum += m[i * n + j];
#pragma acc parallel reduction(+ : sum)
#pragma acc loop
  for (int i = 0; i < n; i++) sum += m[i];
#pragma acc kernels
  for (int i = 0; i < n; i++) sum += m[i];
  return sum + top;
}
