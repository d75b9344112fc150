subroutine first_only()
  use omp_lib
  !$omp parallel
  if (omp_get_thread_num() == 0) then
    !$omp barrier ! want warning "barrier"
  end if
  !$omp barrier
  !$omp end parallel
end subroutine

subroutine never_made(n)
  use omp_lib
  integer :: n
  integer(omp_lock_kind) :: lock
  !$omp parallel
  call omp_set_lock(lock) ! want warning "'lock'"
  n = n + 1
  call omp_unset_lock(lock)
  !$omp end parallel
end subroutine

subroutine skipped_release(n, a, total)
  use omp_lib
  integer :: n, i
  real :: a(n), total
  integer(omp_lock_kind) :: lock
  call omp_init_lock(lock)
  !$omp parallel do
  do i = 1, n
    call omp_set_lock(lock) ! want warning "'lock'"
    if (a(i) < 0) cycle
    total = total + a(i)
    call omp_unset_lock(lock)
  end do
  call omp_destroy_lock(lock)
end subroutine
