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

subroutine set_one(a, i)
  real :: a(0:*)
  a(i) = 0
end subroutine

subroutine allocated_bounds(n)
  integer :: n, i
  real, allocatable :: same(:), shifted(:)
  allocate (same(0:n), shifted(n + 1))
  !$omp parallel do
  do i = 1, n
    same(i) = same(i) + 1
    call set_one(same, i)
    shifted(i) = shifted(i) + 1 ! want warning "data race on 'shifted"
    call set_one(shifted, i)
  end do
end subroutine
