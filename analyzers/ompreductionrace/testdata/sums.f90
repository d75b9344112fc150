subroutine folds(n, a, total, top, any_low, sums)
  integer :: n, i
  real :: a(3, n), total, top, sums(3)
  logical :: any_low
  !$omp parallel do
  do i = 1, n
    total = total + a(1, i) ! want warning "'total'.*no \\+ reduction"
    top = max(top, a(2, i)) ! want warning "'top'.*no max reduction"
    any_low = any_low .or. a(3, i) < 0 ! want warning "'any_low'.*no .or. reduction"
    sums = sums + a(:, i) ! want warning "'sums'.*no \\+ reduction"
  end do
  !$omp parallel do reduction(+: total, sums) reduction(max: top) reduction(.or.: any_low)
  do i = 1, n
    total = total + a(1, i)
    top = max(top, a(2, i))
    any_low = any_low .or. a(3, i) < 0
    sums = sums + a(:, i)
  end do
end subroutine

subroutine into_section(n, a, sums)
  integer :: n, i
  real :: a(2, n), sums(4)
  !$omp parallel do
  do i = 1, n
    sums(1:2) = sums(1:2) + a(:, i) ! want warning "'sums\\(1:2\\)'.*no \\+ reduction"
  end do
  !$omp parallel do reduction(+: sums(1:2))
  do i = 1, n
    sums(1:2) = sums(1:2) + a(:, i)
  end do
  !$omp parallel do
  do i = 1, n
    !$omp atomic
    sums(3) = sums(3) + a(1, i)
  end do
end subroutine
