subroutine stale(n, a)
  integer :: n, i
  real :: a(n)
  !$omp target data map(to: a)
  !$omp target teams distribute parallel do
  do i = 1, n
    a(i) = 2*a(i)
  end do
  print *, a(1) ! want warning "the host reads old values of 'a'"
  !$omp end target data
end subroutine

subroutine updated(n, a)
  integer :: n, i
  real :: a(n)
  !$omp target data map(to: a)
  !$omp target teams distribute parallel do
  do i = 1, n
    a(i) = 2*a(i)
  end do
  !$omp target update from(a)
  print *, a(1)
  !$omp end target data
end subroutine

subroutine only_room(n, a, b)
  integer :: n, i
  real :: a(n), b(n)
  !$omp target teams distribute parallel do map(alloc: a) map(from: b)
  do i = 1, n
    b(i) = a(i) ! want warning "the device reads 'a', but no values were copied"
  end do
end subroutine
