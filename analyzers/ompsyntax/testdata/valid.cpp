#include <omp.h>

struct Vec { int n; float *data; };
#pragma omp declare mapper(deep: Vec v) map(v, v.data[0:v.n])
#pragma omp declare reduction(add: int, long: omp_out += omp_in) initializer(omp_priv = 0)
#pragma omp declare reduction(longest: Vec) combiner(omp_out = omp_in.n > omp_out.n ? omp_in : omp_out) initializer(omp_priv(omp_orig))

#pragma omp declare simd uniform(n) linear(ref(r): 1) aligned(p: 16) notinbranch
float lane(int n, int &r, float *p);

void valid(int x, int step, int *p, Vec v, omp_interop_t object, omp_alloctrait_t (&traits)[1]) {
  omp_allocator_handle_t mine;
#pragma omp target map(always, mapper(deep), to: v) if(target: x ? step : 0) device(device_num: 1)
  ;
#pragma omp target_data map(iterator(long i = 0:x:2), tofrom: p[i])
  ;
#pragma omp target uses_allocators(traits(traits): mine) defaultmap(none: pointer)
  ;
#pragma omp parallel for simd linear(x: step) schedule(simd, monotonic: static, 2), order(reproducible: concurrent)
  for (int i = 0; i < 4; i++);
#pragma omp parallel reduction(task, add: x) allocate(align(8), allocator(omp_default_mem_alloc): x)
  ;
#pragma omp teams num_teams(1: 4)
  ;
#pragma omp task depend(inout: omp_all_memory) affinity(p[0:x])
  ;
#pragma omp interop init(prefer_type({fr("cuda")}, {attr("ompx_a")}), targetsync: object)
#pragma omp flush(x)
#pragma omp flush release
#pragma omp tile sizes(2, 2) apply(intratile: unroll full, nothing)
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++);
#pragma omp metadirective when(device = {arch("nvptx")}, user = {condition(score(2): x > 1)}: teams) otherwise()
  ;
  _Pragma("omp critical (name) hint(1)") x++;
  [[omp::directive(parallel, num_threads(2))]] x++;
}
