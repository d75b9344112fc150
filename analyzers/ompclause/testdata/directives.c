#include <omp.h>

#pragma omp declare reduction(none: int) // want error "needs a combiner"
#pragma omp declare reduction(two: int: omp_out += omp_in) combiner(omp_out += omp_in) // want error "already has a combiner"
#pragma omp declare induction(next: int) inductor(omp_var += omp_step) // want error "needs both"

void f(int x, int v, omp_depend_t d, omp_depend_t e, omp_interop_t o) {
#pragma omp atomic read release // want error "cannot have the memory order 'release'"
  v = x;
#pragma omp atomic read acquire
  v = x;
#pragma omp atomic seq_cst relaxed // want error "only one of"
  x++;
#pragma omp atomic weak // want error "needs the clause 'compare'"
  x++;
#pragma omp atomic update capture acq_rel
  v = x++;
#pragma omp flush acquire (x) // want error "with a list"
#pragma omp taskwait nowait // want error "needs the clause 'depend'"
#pragma omp taskwait depend(mutexinoutset: x) // want error "does not take the dependence type"
#pragma omp taskwait depend(in: x) nowait
#pragma omp task depend(source) // want error "does not take the dependence type 'source'"
  ;
#pragma omp depobj destroy // want error "needs its object"
#pragma omp depobj(d) destroy(e) // want error "the directive's object is 'd'"
#pragma omp depobj(d) depend(in: x, v) // want warning "one locator"
#pragma omp depobj(d) depend(in: x)
#pragma omp interop use(o) destroy(o) // want error "acts on 'o' twice"
#pragma omp interop init(o) // want error "needs the modifier"
#pragma omp interop init(target: o) depend(in: x) // want error "needs an object with 'targetsync'"
#pragma omp interop init(target, targetsync: o) depend(in: x)
#pragma omp for ordered(1)
  for (int i = 1; i < 8; i++) {
#pragma omp ordered doacross(sink: i - 1) doacross(source:) // want error "either a source or a sink"
#pragma omp ordered doacross(source:) doacross(source:) // want error "only one source"
#pragma omp ordered doacross(sink: i - 1) doacross(sink: i - 2)
  }
#pragma omp target teams ompx_bare num_teams(1) // want error "needs the clause 'thread_limit'"
  ;
}
