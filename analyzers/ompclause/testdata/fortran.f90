subroutine s(n, x)
  !$omp parallel do nowait ! want error "although 'do' alone does"
  do i = 1, n
  end do
  !$omp single nowait ! want error "cannot have 'nowait'"
  !$omp end single copyprivate(x)
  !$omp workshare nowait
  x = 0
  !$omp end workshare nowait ! want error "only one 'nowait'"
  !$omp target defaultmap(to: allocatable) defaultmap(from: scalar)
  !$omp end target
end subroutine
