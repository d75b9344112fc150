subroutine s(n)
  !$acc parallel loop collapse(2) ! want error "each other's counters"
  do i = 1, n
    do j = 1, i
    end do
  end do
  !$acc parallel loop collapse(2)
  do i = 1, n
    !$acc loop ! want error "directive of its own"
    do j = 1, n
    end do
  end do
  !$acc kernels loop ! want error "without a counter"
  do
  end do
end subroutine
