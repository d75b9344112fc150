// flags: -fopenmp-version=51
#include <omp.h>
int table[8], other[8];
omp_allocator_handle_t chosen;

#pragma omp allocate(table) allocator(omp_large_cap_mem_alloc)
#pragma omp allocate(table) allocator(omp_const_mem_alloc) // want warning "two different allocators"
#pragma omp allocate(other) allocator(chosen) // want error "needs a predefined allocator"

struct Pool {
  int own;
  static int common;
#pragma omp allocate(common)
#pragma omp allocate(own) // want error "allocated with its object"
};

void allocators(int n, float x, omp_allocator_handle_t mine) {
  int local[8];
  const omp_alloctrait_t traits[1] = {{omp_atk_alignment, 64}};
#pragma omp allocate(local) allocator(chosen)
#pragma omp allocate(other) // want error "scope that declares"
#pragma omp allocate(n) // want warning "the parameter 'n'"
#pragma omp parallel private(n) allocate(mine : n)
  ;
#pragma omp parallel private(n) allocate(x : n) // want error "an allocator has type"
  ;
#pragma omp parallel allocate(n) // want error "no clause of this directive makes one"
  ;
#pragma omp target uses_allocators(omp_default_mem_alloc, mine(traits)) private(n) allocate(mine : n)
  ;
#pragma omp target private(n) allocate(mine : n) // want warning "must be listed in uses_allocators"
  ;
#pragma omp target uses_allocators(omp_default_mem_alloc(traits)) // want error "takes no traits"
  ;
#pragma omp target uses_allocators(mine) // want error "needs an array of traits"
  ;
#pragma omp target uses_allocators(mine(local)) // want error "array of 'omp_alloctrait_t'"
  ;
#pragma omp target uses_allocators(n) // want error "is neither"
  ;
#pragma omp target uses_allocators(mine(traits)) map(mine) // want error "cannot be listed in map"
  ;
}
