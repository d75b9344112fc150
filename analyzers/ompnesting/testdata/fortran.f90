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

subroutine chosen_teams(n)
  !$omp target
  !$omp begin metadirective when(device={kind(gpu)}: teams num_teams(8)) otherwise(teams)
  !$omp distribute parallel do
  do i = 1, n
  end do
  !$omp end metadirective
  !$omp end target
end subroutine
