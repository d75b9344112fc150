// flags: -fopenmp-version=45
void f(int *a) {
#pragma omp for schedule(nonmonotonic: static) // want error "needs OpenMP 5.0"
  for (int i = 0; i < 8; i++) a[i] = 0;
#pragma omp for schedule(nonmonotonic: dynamic)
  for (int i = 0; i < 8; i++) a[i] = 0;
#pragma omp target data // want error "needs the clause 'map' or 'use_device_ptr'"
  ;
}
