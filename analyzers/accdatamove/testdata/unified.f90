! No update shows that there are two copies, so the memory may be managed.
subroutine inflow(u, n)
  integer :: n, i
  real :: u(n)
  u(1) = 1
  !$acc parallel loop present(u)
  do i = 1, n
    u(i) = 2 * u(i)
  end do
end subroutine
