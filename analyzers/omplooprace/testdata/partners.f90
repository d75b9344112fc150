subroutine left_out(n, count, partner, atom, force, field)
  integer :: n, count(n), partner(50, n), atom(n), i, j, k
  real :: force(n), field(n)
  !$omp parallel do private(k) reduction(+: force)
  do i = 1, n
    do j = 1, count(i)
      k = partner(j, i)
      force(atom(k)) = force(atom(k)) - 1
      field(i) = field(i) + 1 ! want warning "data race on 'field"
      field(k) = field(k) - 1
    end do
  end do
end subroutine

subroutine odd_and_even(n, a, b)
  integer :: n, i, j
  real :: a(n), b(n)
  !$omp parallel do collapse(2)
  do i = 1, n
    do j = 1, 2
      if (btest(j, 0)) then
        a(i) = j
      else
        b(i) = j
      end if
    end do
  end do
end subroutine
