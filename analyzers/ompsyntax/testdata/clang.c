// options: -compiler=clang
void f(int x) {
#pragma omp parallel shard(x) // want warning "not a clause"
  ;
#pragma omp parallel ompx_other // want warning "not a clause"
  ;
}
