// options: -compiler=msvc
void f(int x, int y, int *a) {
#pragma omp parallel for collapse(1) reduction(max: x) reduction(+: y) // want warning "'collapse' needs OpenMP 3.0, but MSVC has 2.0" error "'max' in 'reduction'"
  for (int i = 0; i < 8; i++) a[i] = 0;
#pragma omp parallel reduction(+: a[0:2]) // want error "a reduction of an array"
  ;
#pragma omp task // want error "needs OpenMP 3.0"
  ;
#pragma omp target map(ompx_hold, to: x) // want error "'target' needs OpenMP 4.0"
  ;
}
