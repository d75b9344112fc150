#pragma acc wait // want error "only stand inside a function"

#pragma acc routine seq // want error "one function or lambda"
int table[4];

#pragma acc routine seq
int next() {
  static int last; // want warning "static variable such as 'last'"
  return ++last;
}

#pragma acc routine seq
auto twice = [](int x) { return 2 * x; };

void blocks(int n, int *v) {
  if (n)
#pragma acc update self(v[0:n]) // want error "is not a statement"
    ;
#pragma acc parallel loop
  for (int i = 0; i < n; i++) {
    if (v[i] == 1) break; // want error "cannot end the loop"
    if (v[i] == 2) return; // want error "'return' leaves the 'parallel loop' construct"
    if (v[i] == 3) throw i; // want warning "exception leaves"
    if (v[i] == 4) continue;
    try {
      throw i;
    } catch (int) {
    }
#pragma acc loop seq
    for (int j = 0; j < n; j++)
      if (v[j]) break;
  }
#pragma acc data copy(v[0:n])
  {
    if (n) goto done; // want warning "leaves the 'data' construct"
  }
done:;
}
