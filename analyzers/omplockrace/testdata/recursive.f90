module tree
contains
  recursive subroutine refine(level, nodes)
    integer, intent(in) :: level
    integer, intent(inout) :: nodes
    !$omp critical (grow)
    nodes = nodes + 1
    !$omp end critical (grow)
    if (level > 0) call refine(level - 1, nodes)
  end subroutine

  subroutine build(n, depth, nodes)
    integer, intent(in) :: n, depth(n)
    integer, intent(inout) :: nodes
    integer :: i
    !$omp parallel do
    do i = 1, n
      call refine(depth(i), nodes)
    end do
  end subroutine
end module
