! A scalar that a callee may set first is each iteration's own.
subroutine forces(n, f)
  integer :: n, i
  real :: f(n), d
  !$acc routine(pair) seq
  external :: pair
  !$acc parallel loop gang vector
  do i = 1, n
    call pair(i, d)
    if (i > 3) d = -d
    f(i) = d
  end do
end subroutine
