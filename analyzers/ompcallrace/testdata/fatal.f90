module failure
  logical :: failed = .false.
contains
  subroutine fatal()
    failed = .true.
    stop 1
  end subroutine
end module

subroutine checked(n, a)
  use failure
  integer :: n, i
  real :: a(n)
  !$omp parallel do
  do i = 1, n
    if (a(i) < 0) call fatal()
    a(i) = sqrt(a(i))
  end do
end subroutine
