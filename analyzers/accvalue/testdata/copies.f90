subroutine scaled(n, a, factor)
  integer :: n, i
  real :: a(n), factor
  !$acc parallel loop private(factor)
  do i = 1, n
    a(i) = factor*a(i) ! want warning "'factor' is read before it is set"
  end do
end subroutine

subroutine first(a)
  real :: a(10), lost, kept
  !$acc serial copyout(kept)
  lost = a(1) ! want warning "own copy of 'lost'"
  kept = a(2)
  !$acc end serial
  print *, lost, kept
end subroutine
