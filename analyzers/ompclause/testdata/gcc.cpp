// options: -compiler=gcc
#include <omp.h>
#define LOOP for (int i = 0; i < 8; i++) a[i] = 0

void f(int x, int &r, int *a, omp_depend_t d) {
#pragma omp simd linear(val(x)) linear(ref(r)) // want error "GCC takes" error "only for 'declare simd'"
  LOOP;
#pragma omp target teams distribute parallel for schedule(parallel: static) // want error "which does not take it"
  LOOP;
#pragma omp target parallel for private(parallel for: x)
  LOOP;
#pragma omp scan inclusive(x) inclusive(r) // want error "only one 'inclusive'"
#pragma omp depobj(d) init(d) // want error "needs a dependence type"
#pragma omp depobj(d) init(in(x): d)
#pragma omp ordered depend(iterator(k = 0:2), sink: k) // want error "cannot go with an iterator"
#pragma omp target ompx_bare // want error "only for 'target teams'"
  ;
}
