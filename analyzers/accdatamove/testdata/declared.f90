module physics
  real :: gravity, drag
  !$acc declare create(gravity, drag)
end module

program fall
  use physics
  integer :: i
  real :: speed(10)
  gravity = 9.8
  drag = 0.1
  !$acc update device(drag)
  !$acc parallel loop copyout(speed)
  do i = 1, 10
    speed(i) = gravity*i - drag ! want warning "'gravity'"
  end do
  print *, speed
end program
