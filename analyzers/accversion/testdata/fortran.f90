subroutine s(n, x)
  !$acc parallel loop reduction(x) ! want warning "extension of nvfortran"
  do i = 1, n
    x = x + i
  end do
end subroutine
