#include <omp.h>

#define LOOP for (int i = 0; i < 8; i++) a[i] = 0
struct Pair { int x, y; };

void f(int n, int *a, struct Pair pair, omp_interop_t o) {
  const int four = 4;
#pragma omp parallel if(pair) num_threads(a) // want error "must be a condition" error "must be an integer"
  ;
#pragma omp parallel if(a) num_threads(n) message("few threads")
  ;
#pragma omp parallel num_threads(2 - 2) message(1) // want warning "at least 1, but is 0" warning "must be a string"
  ;
#pragma omp task priority(-1) // want warning "must not be negative"
  ;
#pragma omp simd collapse(n) safelen(0) // want error "must be a constant" error "at least 1"
  LOOP;
#pragma omp simd simdlen(four) // want warning "must be a constant"
  LOOP;
#pragma omp simd safelen(4) simdlen(8) // want error "asks for 8 lanes"
  LOOP;
#pragma omp simd safelen(8) simdlen(8) aligned(a: 32) linear(n: -1)
  LOOP;
#pragma omp simd aligned(a: n) linear(n: 0.5) // want error "'alignment' value" error "'step' value"
  LOOP;
#pragma omp for collapse(~0ull) // want error "too large"
  LOOP;
#pragma omp target device(-1)
  ;
#pragma omp target device(-7) // want warning "must not be negative"
  ;
#pragma omp target device(ancestor: 2) // want warning "only ancestor"
  ;
#pragma omp teams num_teams(8: 4) thread_limit(1, 2) // want warning "above the upper bound" error "takes one value"
  ;
#pragma omp parallel private(n) allocate(align(12): n) // want warning "power of two"
  ;
#pragma omp critical(c) hint(3) // want warning "both contended and uncontended"
  ;
#pragma omp interchange permutation(1, 1, 4) // want error "loop 1 twice" error "orders only 3"
  LOOP;
#pragma omp interchange permutation(2, 1)
  for (int j = 0; j < 8; j++) LOOP;
#pragma omp split counts(2, 6) // want error "exactly once"
  LOOP;
#pragma omp split counts(2, omp_fill)
  LOOP;
#pragma omp interop init(prefer_type("cuda", 2, n), target: o) // want error "must be a constant"
}
