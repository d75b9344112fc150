void arguments(int x, int y, int *p) {
#pragma omp parallel private // want error "expected '\\(' after 'private', found the end"
  ;
#pragma omp parallel private() // want error "expected a variable in 'private'"
  ;
#pragma omp parallel private(x,) // want error "expected a variable in 'private'"
  ;
#pragma omp parallel private(x y) // want error "expected ',' or '\\)' in 'private', found 'y'"
  ;
#pragma omp parallel private(x // want error "expected '\\)' to close 'private'"
  ;
#pragma omp parallel if() default(all) // want error "expected an expression" error "expected 'shared', 'none'"
  ;
#pragma omp parallel reduction(x) // want error "expected ':' after the operator"
  ;
#pragma omp parallel reduction(/: x) // want error "expected an operator"
  ;
#pragma omp parallel reduction(tsk, +: x) // want error "as a modifier of 'reduction'"
  ;
#pragma omp target map(to x) // want error "expected ':' after 'to'"
  ;
#pragma omp target map(into: x) // want error "as a modifier of 'map', found 'into'"
  ;
#pragma omp task depend(x) // want error "as a modifier of 'depend'"
  ;
#pragma omp task depend(iterator(i = 0:4): p[i]) // want error "needs a dependence type"
  ;
#pragma omp task depend(iterator(i = 0), in: p[i]) // want error "the end of the range of 'i'"
  ;
#pragma omp task depend(iterator(i = 0:1, i = 0:2), in: p[i]) // want error "defined twice"
  ;
#pragma omp for schedule(monotonic) // want error "expected ':' after the modifier"
  for (int i = 0; i < 4; i++);
#pragma omp ordered doacross(sink: omp_cur_iteration) // want error "only wait for"
#pragma omp metadirective when(devise = {kind(gpu)}: parallel) // want warning "as a selector set"
  ;
#pragma omp metadirective when(user = {condition(x)}) // want error "expected ':' after the context selector"
  ;
}
