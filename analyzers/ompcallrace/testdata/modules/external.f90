subroutine tally(x)
  real :: x
  integer, save :: calls = 0
  calls = calls + 1
  x = x + calls
end subroutine
