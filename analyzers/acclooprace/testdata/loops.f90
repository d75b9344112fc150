subroutine shift(n, a)
  integer :: n, i
  real :: a(n)
  !$acc parallel loop
  do i = 2, n
    a(i) = a(i - 1) ! want warning "data race on 'a\\(i\\)'"
  end do
  !$acc kernels
  do i = 2, n
    a(i) = a(i - 1)
  end do
  a(2:n) = a(1:n - 1)
  !$acc end kernels
end subroutine
