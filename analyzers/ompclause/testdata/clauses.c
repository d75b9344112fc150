#define LOOP for (int i = 0; i < 8; i++) a[i] = 0

void placement(int x, int *a) {
#pragma omp for shared(x) // want error "'for' does not take the clause 'shared'"
  LOOP;
#pragma omp parallel for nowait // want error "although 'for' alone does"
  LOOP;
#pragma omp target parallel for nowait shared(x)
  LOOP;
#pragma omp target enter data nowait // want error "needs the clause 'map'"
#pragma omp target enter data nowait map(to: x)
#pragma omp cancel // want error "needs the clause 'for', 'parallel'"
}

void repeats(int x, int y, int *a) {
#pragma omp parallel num_threads(2) num_threads(4) // want error "only one 'num_threads'"
  ;
#pragma omp parallel private(x) private(y)
  ;
#pragma omp target parallel if(target: x) if(y) // want error "two 'if' clauses apply to 'target'"
  ;
#pragma omp target parallel if(target: x) if(parallel: y)
  ;
#pragma omp parallel for if(for: x) // want error "which does not take it"
  LOOP;
#pragma omp parallel if(task: x) // want error "no part of 'parallel'"
  ;
#pragma omp target defaultmap(to: scalar) defaultmap(none) // want error "apply to scalar variables"
  ;
#pragma omp target defaultmap(to: scalar) defaultmap(none: pointer)
  ;
#pragma omp target map(always, always, to: x) map(to, from: y) // want error "'always' twice" error "only one of 'to' and 'from'"
  ;
#pragma omp simd linear(x: val, 2) // want error "must be written as 'step"
  LOOP;
#pragma omp simd linear(x: val, step(2))
  LOOP;
}

void conflicts(int x, int *a) {
#pragma omp taskloop grainsize(2) num_tasks(2) // want error "only one of 'grainsize' and 'num_tasks'"
  LOOP;
#pragma omp single nowait copyprivate(x) // want error "only one of 'nowait' and 'copyprivate'"
  ;
#pragma omp for ordered schedule(nonmonotonic: dynamic) // want error "'nonmonotonic' schedule"
  LOOP;
#pragma omp for ordered schedule(monotonic: dynamic) linear(x)
  LOOP;
#pragma omp for ordered(1) linear(x) order(concurrent) // want error "'linear' cannot" error "order\\(concurrent\\)"
  LOOP;
#pragma omp for schedule(auto, 2) // want error "no chunk size"
  LOOP;
#pragma omp simd reduction(task, +: x) // want error "a 'task' reduction"
  LOOP;
#pragma omp parallel reduction(inscan, +: x) // want error "an 'inscan' reduction needs"
  ;
#pragma omp for reduction(inscan, +: x) schedule(static) // want warning "cannot go with 'schedule'"
  LOOP;
#pragma omp simd linear(ref(x)) // want error "which C does not have"
  LOOP;
#pragma omp target update to(x) device(ancestor: 1) // want error "only for 'target'"
}
