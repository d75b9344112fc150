// flags: -fopenmp-version=50
// options: -strict
void f(int x) {
#pragma omp parallel master reduction(-: x)
  ;
}
