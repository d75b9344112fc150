subroutine elements(n, a, b)
  integer :: n, i, j
  real :: a(n, n), b(0:n)
  !$omp parallel do
  do j = 2, n
    do i = 1, n
      a(i, j) = a(i, j - 1) ! want warning "data race on 'a\\(i, j\\)'"
    end do
  end do
  !$omp parallel do
  do j = 1, n
    do i = 2, n
      a(i, j) = a(i - 1, j)
    end do
  end do
  !$omp parallel do
  do i = n, 1, -1
    b(i) = b(i - 1) ! want warning "data race on 'b\\(i\\)'"
  end do
  !$omp parallel do
  do i = 1, n, 2
    b(i) = b(i - 1)
  end do
end subroutine

subroutine sections(n, a, v)
  integer :: n, j
  real :: a(n, n), v(4*n + 1)
  !$omp parallel do
  do j = 2, n
    a(:, j) = a(:, j - 1) ! want warning "data race on 'a\\(:, j\\)'"
  end do
  !$omp parallel do
  do j = 1, n
    a(j, :) = 2*a(j, :)
  end do
  !$omp parallel do
  do j = 1, n
    v(4*j - 3:4*j) = j
  end do
  !$omp parallel do
  do j = 1, n
    v(4*j - 3:4*j + 1) = j ! want warning "data race on 'v"
  end do
  !$omp parallel do
  do j = 1, n
    v(j) = v(j)/sum(v) ! want warning "data race on 'v\\(j\\)'"
  end do
  !$omp parallel do
  do j = 1, n
    v(j) = v(j)/size(v)
  end do
end subroutine

subroutine masked(n, a)
  integer :: n, j
  real :: a(n, n)
  !$omp parallel do
  do j = 1, n
    where (a(:, j) < 0) a(:, j) = 0
  end do
  !$omp parallel do
  do j = 2, n
    where (a(:, j - 1) < 0) a(:, j) = 0 ! want warning "data race on 'a\\(:, j\\)'"
  end do
  ! The right side is worked out before anything is stored.
  !$omp parallel workshare
  a(:, 2:n) = a(:, 1:n - 1)
  !$omp end parallel workshare
end subroutine

subroutine equivalent()
  integer :: i
  real :: old(100), new(100)
  equivalence (old, new)
  old = 1
  !$omp parallel do
  do i = 2, 100
    new(i) = old(i - 1) ! want warning "data race on 'new\\(i\\)'"
  end do
  print *, new
end subroutine

subroutine pointed(n, a)
  integer :: n, i
  real, target :: a(n)
  real, pointer :: next(:)
  next => a(2:)
  !$omp parallel do
  do i = 1, n - 1
    next(i) = a(i) ! want warning "data race on 'next\\(i\\)'"
  end do
  !$omp parallel do
  do i = 1, n - 1
    next(i) = 2*a(i + 1)
  end do
end subroutine

! Here the pointer's first subscript depends on the branch, so nothing is compared.
subroutine either(n, a, from_zero)
  integer :: n, i
  real, target :: a(n)
  real, pointer :: next(:)
  logical :: from_zero
  next(0:) => a(2:)
  if (.not. from_zero) next => a(2:)
  !$omp parallel do
  do i = 1, n - 2
    next(i) = 2*a(1)
  end do
end subroutine
