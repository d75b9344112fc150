#pragma acc routine worker
void row(int n, int *v) {
#pragma acc loop vector
  for (int i = 0; i < n; i++) v[i] = 0;
#pragma acc loop gang // want warning "more parallelism than a 'worker' routine"
  for (int i = 0; i < n; i++) v[i] = 0;
}

#pragma acc routine seq
void cell(int *v) {
  row(1, v); // want warning "more parallelism than a 'seq' routine"
}

#pragma acc routine gang
int total(int n) {
  int sum = 0;
#pragma acc loop gang reduction(+ : sum) // want warning "cannot have a reduction"
  for (int i = 0; i < n; i++) sum += i;
  return sum;
}

void levels(int n, int *v) {
#pragma acc parallel loop gang(dim : 2)
  for (int i = 0; i < n; i++) {
    row(n, v);
#pragma acc loop gang(dim : 1) worker
    for (int j = 0; j < n; j++) {
      cell(v);
      row(n, v); // want warning "inside a 'worker' loop"
#pragma acc loop worker // want error "levels must get finer"
      for (int k = 0; k < n; k++) v[k] = 0;
    }
#pragma acc loop gang(dim : 2) // want warning "levels must get finer"
    for (int j = 0; j < n; j++) v[j] = 0;
#pragma acc shutdown // want warning "cannot stand inside"
  }
#pragma acc loop // want warning "nothing runs it in parallel"
  for (int i = 0; i < n; i++) v[i] = 0;
}
