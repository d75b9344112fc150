// options: -compiler=clang
void lambdas(int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    auto wait = [] {
#pragma omp barrier // want error "needs all threads"
    };
    (void)wait;
  }
}
