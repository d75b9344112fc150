subroutine s(n)
  !$omp parallel do
  do i = 1, n
    !$omp workshare ! want error "needs all threads"
    !$omp end workshare
    !$omp ordered ! want error "needs an 'ordered' clause"
    !$omp end ordered
    !$omp cancel do
  end do
  !$omp parallel
  !$omp cancel do ! want error "directly in a 'do' construct"
  !$omp end parallel
end subroutine
