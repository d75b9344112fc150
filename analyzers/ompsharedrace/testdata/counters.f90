! The counter of a do loop is private by rule. That of do while is an ordinary variable.
subroutine counted(n, a)
  integer :: n, i, j
  real :: a(n, n)
  !$omp parallel do
  do j = 1, n
    do i = 1, n
      a(i, j) = 0
    end do
  end do
end subroutine

subroutine by_hand(n, a)
  integer :: n, i, j
  real :: a(n, n)
  !$omp parallel do
  do j = 1, n
    i = 1 ! want warning "data race on 'i'"
    do while (i <= n)
      a(i, j) = 0
      i = i + 1
    end do
  end do
end subroutine

! Under implicit typing a misspelt name in a clause is a new variable.
subroutine misspelt(n, a)
  dimension a(n)
  !$omp parallel do private(tmep)
  do i = 1, n
    temp = 2*a(i) ! want warning "data race on 'temp'"
    a(i) = temp*temp
  end do
end subroutine
