void names(int x) {
#pragma omp paralel // want error "'paralel' is not a directive of OpenMP; did you mean 'parallel'"
  x++;
#pragma omp // want error "expected the name of an OpenMP directive"
  x++;
#pragma omp cancellation // want error "did you mean 'cancellation point'"
  x++;
#pragma omp private(x) // want error "it is a clause"
  x++;
#pragma omp do // want error "did you mean 'for'"
  for (int i = 0; i < 4; i++) x++;
#pragma omp teams distribute parallel // want error "expected 'for' after 'distribute parallel'"
  for (int i = 0; i < 4; i++) x++;
#pragma omp parallel fro // want warning "did you mean 'for'"
  for (int i = 0; i < 4; i++) x++;
#pragma omp parallel shard(x) private(y) // want warning "did you mean 'shared'" error "'y'"
  x++;
#pragma omp parallel ompx_other(1) shared(x)
  x++;
#pragma omp barrier; // want warning "found ';'"
#pragma omp parallel private(x), // want warning "a comma may only stand between"
  x++;
#pragma omp parallel (x) // want warning "takes no argument of its own"
  x++;
#pragma omp error severity(warning) message("old code") // want warning "old code"
#pragma omp error // want error "reaches this 'error' directive"
#pragma omp error at(execution)
}
