subroutine s(n, a, sized, name)
  integer, parameter :: two = 2
  real :: a(8, 8), sized(*)
  character(8) :: name
  !$omp parallel if(n) num_threads(1.5) ! want error "type logical" "type integer"
  !$omp end parallel
  !$omp parallel private(two, a(1, 1)) ! want error "named constant" "part of an array"
  !$omp end parallel
  !$omp parallel reduction(+: a(1:2, 1:2)) ! want error "side by side"
  !$omp end parallel
  !$omp target map(sized, a(:, 2), name(1:2)) ! want error "assumed size" "substring"
  !$omp end target
  !$omp task depend(in: a(2:1, 1), a(4:1:-1, 1)) ! want error "is empty" "positive stride"
  !$omp end task
  !$omp simd collapse(n) linear(x) aligned(a, name) ! want error "must be a constant" "takes integers" "takes an allocatable"
  do i = 1, two
  end do
end subroutine
