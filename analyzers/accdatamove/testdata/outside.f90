! The arrays are mapped elsewhere, which the clauses that need them on the device show.
subroutine inflow(u, v, n)
  integer :: n, i
  real :: u(:), v(:)
  u(1) = 1
  v(1) = 1
  !$acc update device(v)
  !$acc parallel loop default(present)
  do i = 1, size(u)
    v(i) = v(i) + u(i) ! want warning "the device reads old values of 'u'"
  end do
end subroutine

subroutine report(u, v, n)
  integer :: n, i
  real :: u(n), v(n)
  !$acc parallel loop present(u, v)
  do i = 1, n
    u(i) = i
    v(i) = i
  end do
  !$acc update self(v)
  print *, v(n)
  print *, u(n) ! want warning "the host reads old values of 'u'"
end subroutine

subroutine synchronised_out_of_sight(u, n)
  integer :: n, i
  real :: u(n)
  u(1) = 1
  call send_all_fields()
  !$acc parallel loop present(u)
  do i = 1, n
    u(i) = 2 * u(i)
  end do
end subroutine

subroutine mapped_after_the_write(u, n)
  integer :: n, i
  real :: u(n)
  u(1) = 1
  !$acc enter data copyin(u)
  !$acc parallel loop present(u)
  do i = 1, n
    u(i) = 2 * u(i)
  end do
end subroutine

subroutine cleared_on_both_sides(u, n, total)
  integer :: n, i
  real :: u(n), total
  total = 0
  !$acc parallel loop present(u, total) reduction(+:total)
  do i = 1, n
    total = total + u(i)
  end do
end subroutine

subroutine bounds_stay_on_the_host(u, v)
  real :: u(:), v(:)
  integer :: last(1)
  last = shape(u)
  !$acc kernels default(present)
  v(1:last(1)) = u(1:last(1))
  !$acc end kernels
end subroutine
