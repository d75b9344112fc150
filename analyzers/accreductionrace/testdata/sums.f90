subroutine norms(n, a, total, top)
  integer :: n, i
  real :: a(n), total, top
  !$acc parallel loop copy(total) reduction(max: top)
  do i = 1, n
    total = total + a(i)**2 ! want warning "'total'.*no \\+ reduction"
    top = max(top, abs(a(i)))
  end do
end subroutine
