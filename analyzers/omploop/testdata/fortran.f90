subroutine s(n)
  !$omp do ! want error "must be followed by a 'do' loop"
  n = 1
  !$omp do
  do while (n > 0) ! want error "'do while'"
  end do
  !$omp do collapse(3) ! want error "needs 3 nested loops, but there are 2"
  do 10 i = 1, n
    do 10 j = 1, n
10 continue
  !$omp simd
  do x = 1, 2 ! want error "must be an integer"
  end do
  !$omp do ordered(2)
  do i = 1, n
    do j = 1, n
      !$omp ordered depend(sink: j - 1, j) depend(sink: i) ! want error "for the counter 'i'" "names 1 loops"
    end do
  end do
  !$omp loop bind(thread)
  do concurrent (i = 1:n, j = 1:n)
  end do
end subroutine
