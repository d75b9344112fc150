void f(int x) {
#pragma omp target_data map(ompx_hold, present, to: x)
#pragma omp parallel single
  ;
}
