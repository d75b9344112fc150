subroutine unlisted(n, a, sized)
  use state, mine => own
  real :: a(n), sized(*)
  !$omp parallel do default(none) shared(a) copyin(mine, total) ! want error "'total' is not threadprivate"
  do i = 1, n ! want error "'n' must be listed"
    do j = 1, size_of_all
      associate (element => a(i))
        element = mine + member + sized(j) + hidden ! want error "'hidden' must be listed"
      end associate
    end do
  end do
end subroutine

subroutine contexts(n)
  use state
  integer :: local
  !$omp threadprivate(local) ! want error "neither saved"
  !$omp parallel private(x, own) shared(x) ! want error "is threadprivate" "both 'private' and 'shared'"
  !$omp do firstprivate(x) lastprivate(first_seen_here) ! want error "must be shared there"
  do i = 1, n
    first_seen_here = i
  end do
  !$omp single
  !$omp end single copyprivate(x, total) ! want error "'total' is shared"
  !$omp end parallel
end subroutine
