// flags: -fopenmp-version=60
#include <omp.h>

int table[8];
#pragma omp declare target to(table) // want warning "removed in OpenMP 6.0; write 'enter'"
#pragma omp declare target // want warning "without a list"
int other;
#pragma omp end declare target
#pragma omp declare reduction(add: int : omp_out += omp_in) // want warning "deprecated since OpenMP 6.0"

void f(int x, int y, omp_depend_t d, omp_allocator_handle_t mine) {
  const omp_alloctrait_t wishes[1] = {{omp_atk_alignment, 64}};
#pragma omp parallel master proc_bind(master) reduction(-: x) // want warning "'masked'" warning "'primary'" warning "'\\+'"
  ;
#pragma omp simd linear(val(x):2) linear(val(y)) // want warning "around the list" warning "around the list"
  for (int i = 0; i < 8; i++);
#pragma omp for ordered(1)
  for (int i = 1; i < 8; i++) {
#pragma omp ordered depend(sink: i - 1) // want warning "'sink' in 'depend'"
#pragma omp ordered depend(source) // want warning "'source' in 'depend'"
  }
#pragma omp target map(always to: x) uses_allocators(mine(wishes)) // want warning "comma" warning "traits"
  ;
#pragma omp depobj(d) destroy // want warning "leaving out the object"
#pragma omp metadirective default(parallel) // want warning "'otherwise'"
  ;
}
