// flags: -fopenmp-version=51 -fno-openmp-extensions
// options: -compiler=clang
void f(int x) {
#pragma omp teams num_teams(1: 4) // want error "not implemented by Clang"
  ;
#pragma omp target map(iterator(i = 0:2), to: x) // want error "taken by Clang only from OpenMP 5.2 on"
  ;
#pragma omp target defaultmap(to: all) // want warning "needs OpenMP 5.2"
  ;
#pragma omp task untied(1) // want warning "needs OpenMP 6.0"
  ;
#pragma omp target map(ompx_hold, to: x) // want error "extension of Clang"
  ;
#pragma omp target teams ompx_bare num_teams(1) thread_limit(1)
  ;
}
