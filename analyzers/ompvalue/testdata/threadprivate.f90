module workspace
  real, allocatable :: work(:)
  !$omp threadprivate(work)
contains
  subroutine first_thread_only(n, a)
    integer :: n, i
    real :: a(n)
    allocate (work(2))
    !$omp parallel do
    do i = 1, n
      work(1) = a(i) ! want warning "only the first thread's copy has been allocated"
      a(i) = work(1)**2
    end do
  end subroutine

  subroutine copied_in(n, a)
    integer :: n, i
    real :: a(n)
    allocate (work(2))
    !$omp parallel do copyin(work)
    do i = 1, n
      work(1) = a(i)
      a(i) = work(1)**2
    end do
  end subroutine

  subroutine the_others_follow(n, a)
    integer :: n, i
    real :: a(n)
    allocate (work(2))
    !$omp parallel
    if (.not. allocated(work)) allocate (work(2))
    !$omp end parallel
    !$omp parallel do
    do i = 1, n
      work(1) = a(i)
      a(i) = work(1)**2
    end do
  end subroutine
end module
