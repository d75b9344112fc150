subroutine normalise(n, v)
  integer :: n, i
  real :: v(3, n), squares(3), length
  !$acc parallel loop
  do i = 1, n
    squares = v(:, i)**2 ! want warning "data race on 'squares'"
    length = sqrt(sum(squares))
    v(:, i) = v(:, i)/length
  end do
  !$acc parallel loop private(squares)
  do i = 1, n
    squares = v(:, i)**2
    length = sqrt(sum(squares))
    v(:, i) = v(:, i)/length
  end do
end subroutine
