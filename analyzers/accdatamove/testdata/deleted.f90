module tables
  real, allocatable :: weight(:)
contains
  subroutine release()
    deallocate (weight)
    !$acc exit data delete(weight)
  end subroutine
end module

subroutine deleted_before()
  use tables
  !$acc exit data delete(weight)
  call release()
end subroutine

! Compilers work out the bounds of the loop on the host.
subroutine bounds(a)
  real :: a(:, :)
  integer :: n(2), i
  n = shape(a)
  !$acc parallel loop default(present)
  do i = 1, n(1)
    a(i, 1) = 0
  end do
end subroutine
