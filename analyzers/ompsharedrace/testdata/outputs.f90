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

module bins
contains
  subroutine spread_out(total, shares)
    real, intent(in) :: total
    real, intent(out) :: shares(8)
    shares(:) = total / 8
  end subroutine

  subroutine over_sea(n, surface, total, first)
    integer :: n, surface(n), i
    real :: total(n), first(n), work(8)
    !$omp parallel do
    do i = 1, n
      if (surface(i) == 2) then
        call spread_out(total(i), work) ! want warning "data race on 'work'"
        first(i) = work(1)
      end if
    end do
  end subroutine
end module
