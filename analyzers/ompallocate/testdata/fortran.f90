subroutine s(n)
  use omp_lib
  real, allocatable :: a(:), b(:)
  real, save :: kept
  !$omp allocate(kept) ! want error "predefined allocator"
  n = 1
  !$omp allocate(a, b) allocator(omp_default_mem_alloc) ! want error "does not allocate 'b'"
  allocate(a(n))
  !$omp allocators allocate(b)
  n = 2 ! want error "followed by an 'allocate' statement"
  !$omp parallel allocate(n) ! want error "make it private"
  !$omp end parallel
end subroutine
