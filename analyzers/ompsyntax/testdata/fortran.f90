subroutine pairs(n, a)
  implicit none
  integer :: n, i
  real :: a(n)
  !$omp parallel do private(q) ! want error "'q' is not declared"
  do i = 1, n
  end do
  !$OMP ENDPARALLELDO
  !$omp parallel shared(a(1, 2)) ! want error "has 1 dimensions, not 2"
  !$omp end parallel nowait ! want error "does not take the clause 'nowait'"
  !$omp parallel
  !$omp end single ! want error "does not end the 'parallel' that is open"
end subroutine

subroutine unended(n)
  if (n > 0) then
    !$omp critical ! want error "has no 'end critical'"
  end if
  !$omp parallel
  block
  end block
  !$omp barrier & ! want error "ends in '&'"
  n = 1
end subroutine

subroutine slips(n)
  !$omp for ! want error "did you mean 'do'"
  !$omp flush(/blk/) ! want error "no common block"
end subroutine

subroutine nested_end()
  !$omp single
  !$omp end single when(user={condition(.true.)}: taskyield) ! want error "does not take the clause 'when'"
end subroutine

subroutine absent_module()
  use netcdf
  implicit none
  !$omp flush(anything)
end subroutine
