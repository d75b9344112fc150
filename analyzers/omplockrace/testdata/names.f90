subroutine count_signs(n, a, seen, kept)
  use omp_lib
  integer :: n, i, seen, kept
  integer(omp_lock_kind) :: lock
  real :: a(n)
  call omp_init_lock(lock)
  !$omp parallel do
  do i = 1, n
    if (a(i) < 0) then
      !$omp critical (low)
      seen = seen + 1 ! want warning "data race on 'seen'"
      !$omp end critical (low)
    else
      !$omp critical (high)
      seen = seen + 1
      !$omp end critical (high)
    end if
    call omp_set_lock(lock)
    kept = kept + 1
    call omp_unset_lock(lock)
  end do
end subroutine

! Case does not tell names apart.
subroutine one_name(n, seen)
  integer :: n, i, seen
  !$omp parallel do
  do i = 1, n
    !$omp critical (tally)
    seen = seen + 1
    !$omp end critical (tally)
    !$omp critical (TALLY)
    seen = seen + i
    !$omp end critical (TALLY)
  end do
end subroutine
