subroutine under_mask(n, surface, a)
  integer :: n, surface(n), i
  real :: a(n), t
  !$omp parallel do
  do i = 1, n
    if (surface(i) /= 0) cycle
    t = 2*a(i) ! want warning "data race on 't'"
    a(i) = t*t
  end do
end subroutine

subroutine distributed(n, x, y)
  integer :: n
  real :: x(n), y(n)
  !$omp target teams workdistribute
  y = 2*x + y
  !$omp end target teams workdistribute
end subroutine

! A callee that only may read its argument has not written it.
subroutine never_set(n)
  integer :: n, i
  real :: unused
  !$omp parallel do
  do i = 1, n
    call work(unused, i)
  end do
end subroutine

! A value that is replaced by a part of itself.
subroutine shortened(n, line, z)
  integer :: n, i
  character(80) :: line
  complex :: z
  !$omp parallel firstprivate(line, z)
  do i = 1, n
    line = line(1:40)
    z = z%re
  end do
  !$omp end parallel
end subroutine
