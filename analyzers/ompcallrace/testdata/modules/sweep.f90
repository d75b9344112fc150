subroutine sweep(n, a)
  use cache
  integer :: n, i
  real :: a(n)
  !$omp parallel do
  do i = 1, n
    call remember(a(i)) ! want warning "data race on 'latest'"
    call double(a(i))
    call tally(a(i)) ! want warning "data race on 'calls'"
  end do
end subroutine
