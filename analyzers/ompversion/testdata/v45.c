// flags: -fopenmp-version=45
#define LOOP for (int i = 0; i < 8; i++) a[i] = 0

void f(int x, int *a) {
#pragma omp masked filter(1) // want error "the directive 'masked' needs OpenMP 5.1, but 4.5 was asked for"
  ;
#pragma omp parallel master // want error "'parallel master' needs OpenMP 5.0"
  ;
#pragma omp simd if(x) // want error "the clause 'if' on 'simd' needs OpenMP 5.0"
  LOOP;
#pragma omp parallel for simd if(simd: x) // want error "'simd' in 'if' needs OpenMP 5.0"
  LOOP;
#pragma omp parallel for simd if(parallel: x) simdlen(4)
  LOOP;
#pragma omp target map(present, to: x) defaultmap(tofrom) // want error "'present' in 'map' needs OpenMP 5.1" error "leaving out the category"
  ;
#pragma omp target map(always, to: x) defaultmap(tofrom: scalar)
  ;
#pragma omp for nowait(x) // want error "a condition in 'nowait' needs OpenMP 6.0"
  LOOP;
#pragma omp target update to(a[0:4:2]) from(([2][2])a) // want error "a stride" error "array shaping"
#pragma omp simd private(x) allocate(x) // want warning "extension of Clang"
  LOOP;
}
