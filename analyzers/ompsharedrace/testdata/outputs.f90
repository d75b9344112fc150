subroutine energies(n, x, e)
  implicit none
  integer, intent(in) :: n
  real, intent(in) :: x(n)
  real, intent(out) :: e(n)
  real :: work(3), own(3)
  integer :: i
  interface
    pure subroutine expand(x, terms)
      real, intent(in) :: x
      real, intent(out) :: terms(3)
    end subroutine
  end interface
  work = 0
  !$omp parallel do
  do i = 1, n
    call expand(x(i), work) ! want warning "data race on 'work'"
    e(i) = work(1) + work(2)
  end do
  !$omp parallel do private(own)
  do i = 1, n
    call expand(x(i), own)
    e(i) = own(1) + own(2)
  end do
end subroutine
