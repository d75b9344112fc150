module m
  !$acc routine seq ! want error "without a name"
contains
  subroutine s(n)
    !$acc data copy(n)
    if (n == 0) return ! want error "'return' leaves the 'data'"
    !$acc parallel loop
    do i = 1, n
      !$acc loop seq
      do j = 1, n
        if (j > i) exit
      end do
    end do
    !$acc end data
  end subroutine
end module
