// options: -compiler=clang
void work();

void lanes(int n) {
#pragma omp simd
  for (int i = 0; i < n; i++) {
    try { // want error "Clang does not take 'try'"
      throw i; // want error "no exception can be thrown"
    } catch (int) {
    }
  }
#pragma omp parallel
  [] { return; }();
#pragma omp sections
  {
    work();
    work(); // want error "'section' directive of its own"
  }
}
