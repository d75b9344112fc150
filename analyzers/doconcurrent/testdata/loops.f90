subroutine elements(n, a, b)
  integer :: n, i, j
  real :: a(n, n), b(n, n)
  do concurrent (i = 2:n, j = 1:n)
    a(i, j) = a(i - 1, j) ! want warning "data race on 'a\\(i, j\\)'"
  end do
  do concurrent (i = 2:n, j = 1:n)
    a(i, j) = b(i - 1, j)
  end do
  do concurrent (i = 2:n, j = 1:n, mod(i, 2) == 0)
    a(i, j) = a(i - 1, j)
  end do
  ! A forall works out every right side first.
  forall (i = 2:n) a(i, 1) = a(i - 1, 1)
end subroutine

subroutine locality(n, a, total)
  integer :: n, i
  real :: a(n), total, t
  do concurrent (i = 1:n)
    t = a(i) + 1
    a(i) = t*t
  end do
  do concurrent (i = 1:n) local(t)
    t = a(i) + 1
    a(i) = t*t
  end do
  do concurrent (i = 1:n) shared(t)
    t = a(i) + 1 ! want warning "data race on 't'"
    a(i) = t*t
  end do
  do concurrent (i = 1:n)
    total = total + a(i) ! want warning "no reduce\\(\\+:...\\) clause"
  end do
  do concurrent (i = 1:n) reduce(+: total)
    total = total + a(i)
  end do
end subroutine
