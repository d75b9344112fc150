subroutine apply(f, a)
  real, external :: f
  real :: a(10)
  integer :: i
  !$omp parallel do default(none) shared(a)
  do i = 1, 10
    a(i) = f(a(i))
  end do
end subroutine
