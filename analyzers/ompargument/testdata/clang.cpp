// options: -compiler=clang
struct Opaque;

void f(int x, Opaque &o) {
#pragma omp parallel if(x = 1) num_threads(o) // want error "in parentheses of its own" error "incomplete type"
  ;
#pragma omp parallel if((x = 1)) num_threads(0) // want error "at least 1"
  ;
#pragma omp target teams ompx_bare num_teams(1, 2, 3, 4) thread_limit(1, 2, 3) // want error "at most three"
  ;
#pragma omp fuse looprange(1) // want error "takes two values"
  { for (int i = 0; i < 8; i++); }
#pragma omp interchange permutation(1) // want warning "at least two loops"
  for (int i = 0; i < 8; i++);
}
