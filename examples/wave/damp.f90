! A damped wave, with a race and a stale copy.
program damp
  implicit none
  integer, parameter :: n = 4096
  real :: u(n), total
  integer :: i, step
  u = 1
  !$acc data copy(u)
  do step = 1, 100
    !$acc parallel loop
    do i = 1, n
      u(i) = 0.99 * u(i)
    end do
    print *, step, u(n / 2)
  end do
  !$acc end data
  !$acc parallel loop copy(u)
  do i = 2, n
    u(i) = u(i) + u(i - 1)
  end do
  total = u(n)
  print *, total
end program damp
