// flags: -fopenmp-version=51
void f(int n) {
#pragma omp for ordered
  for (int i = 0; i < n; i++) {
#pragma omp ordered depend(source) // want error "gives a number of loops"
  }
}
