module cache
  implicit none
  real :: latest
contains
  subroutine remember(x)
    real, intent(inout) :: x
    latest = x
    x = 2*latest
  end subroutine

  subroutine double(x)
    real, intent(inout) :: x
    x = 2*x
  end subroutine
end module
