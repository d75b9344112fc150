subroutine s(n)
  !$acc parallel loop vector
  do i = 1, n
    !$acc loop gang ! want error "levels must get finer"
    do j = 1, n
    end do
  end do
end subroutine
