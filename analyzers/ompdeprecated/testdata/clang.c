// flags: -fopenmp-version=52
// options: -compiler=clang
void f(int x) {
#pragma omp simd linear(val(x)) // want error "deprecated since OpenMP 5.2"
  for (int i = 0; i < 8; i++);
#pragma omp simd linear(x: val)
  for (int i = 0; i < 8; i++);
}
