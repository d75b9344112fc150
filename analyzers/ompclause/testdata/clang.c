// options: -compiler=clang
#define LOOP for (int i = 0; i < 8; i++) a[i] = 0

void f(int x, int v, int *a) {
#pragma omp scope reduction(task, +: x) // want error "no 'task' reduction on 'scope'"
  ;
#pragma omp teams
#pragma omp loop reduction(+: x) // want error "binds to teams"
  LOOP;
#pragma omp loop bind(thread) reduction(+: x)
  LOOP;
#pragma omp taskloop lastprivate(conditional: x) // want error "not available on 'taskloop'"
  LOOP;
#pragma omp for lastprivate(conditional: x)
  LOOP;
#pragma omp target simd num_threads(2) // want warning "does not take the clause"
  LOOP;
#pragma omp atomic acquire // want error "cannot have the memory order 'acquire'"
  x++;
#pragma omp atomic update capture // want error "beside 'capture'"
  v = x++;
#pragma omp assume // want warning "needs the clause"
  ;
#pragma omp assume ext_fast
  ;
}

#pragma omp declare target every(f) // want error "needs a list or a clause"
