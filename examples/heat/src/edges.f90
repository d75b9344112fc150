subroutine cool_edges(n, t, ambient)
  implicit none
  integer, intent(in) :: n
  real, intent(inout) :: t(n, n)
  real, intent(in) :: ambient
  integer :: i
  !$omp parallel do default(none) shared(n, t)
  do i = 1, n
    t(i, 1) = ambient
  end do
end subroutine
