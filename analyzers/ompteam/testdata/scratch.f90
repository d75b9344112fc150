! Each thread of a caller's team has its own work array, and only frees it afterwards.
subroutine multiply(n, width, a, c)
  integer :: n, width(n), i, k
  real :: a(n), c(n)
  real, allocatable :: work(:, :)
  allocate(work(n, 8))
  !$omp do
  do i = 1, n
    do k = 1, 8
      work(width(i), k) = a(i)
    end do
    c(i) = sum(work(width(i), :))
  end do
  !$omp end do
  if (allocated(work)) deallocate(work)
end subroutine
