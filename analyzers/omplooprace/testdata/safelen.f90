subroutine shift(b, n, m)
  integer :: n, m, i
  real :: b(n)
  !$omp simd safelen(16)
  do i = m + 1, n
    b(i) = b(i - m) - 1
  end do
  !$omp simd safelen(16)
  do i = 5, n
    b(i) = b(i - 4) - 1 ! want warning "one iteration writes the element that another reads"
  end do
end subroutine
