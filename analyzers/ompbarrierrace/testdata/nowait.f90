subroutine reverse(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  !$omp parallel
  !$omp do
  do i = 1, n
    a(i) = i ! want warning "data race on 'a\\(i\\)'"
  end do
  !$omp end do nowait
  !$omp do
  do i = 1, n
    b(i) = a(n + 1 - i)
  end do
  !$omp end parallel
end subroutine

subroutine shared_out(n, a, b, c)
  integer :: n, i
  real :: a(n), b(n), c(n)
  !$omp parallel
  !$omp workshare
  c = 1
  !$omp end workshare
  !$omp workshare
  a = c ! want warning "data race on 'a'"
  !$omp end workshare nowait
  !$omp do
  do i = 1, n
    b(i) = a(n + 1 - i) + c(n + 1 - i)
  end do
  !$omp end parallel
end subroutine
