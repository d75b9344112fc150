module grids
  type grid
    real, allocatable :: height(:)
  end type
contains
  subroutine shallow(total)
    type(grid) :: g
    real :: total
    integer :: i
    allocate (g%height(10), source=1.0)
    !$acc enter data copyin(g)
    !$acc parallel loop present(g) reduction(+: total)
    do i = 1, 10
      total = total + g%height(i) ! want warning "only on the host"
    end do
    !$acc exit data delete(g)
  end subroutine

  subroutine deep(total)
    type(grid) :: g
    real :: total
    integer :: i
    allocate (g%height(10), source=1.0)
    !$acc enter data copyin(g, g%height)
    !$acc parallel loop present(g) reduction(+: total)
    do i = 1, 10
      total = total + g%height(i)
    end do
    !$acc exit data delete(g%height, g)
  end subroutine
end module
