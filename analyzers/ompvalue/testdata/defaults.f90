module units
  type scales
    real :: length
    real :: restart = 0
  end type
  interface
    subroutine density(p, rho)
      real, intent(in) :: p(:)
      real, intent(out) :: rho
    end subroutine
  end interface
end module

subroutine partly_initialised(n, a, s)
  use units
  integer :: n, i
  real :: a(n)
  type(scales) :: s
  !$omp parallel do private(s)
  do i = 1, n
    a(i) = s%restart
    a(i) = a(i)*s%length ! want warning "'s' is read before it is set"
  end do
end subroutine

subroutine given_as_input(n, a)
  use units
  integer :: n, i
  real :: a(n), p(8)
  p = 0
  !$omp parallel do private(p)
  do i = 1, n
    call density(p, a(i)) ! want warning "'p' is read before it is set"
  end do
end subroutine

subroutine returns_early()
  real :: work(100)
  !$omp task shared(work)
  work = 1 ! want warning "the task shares 'work'"
  !$omp end task
end subroutine

subroutine waits()
  real :: work(100)
  !$omp task shared(work)
  work = 1
  !$omp end task
  !$omp taskwait
end subroutine
