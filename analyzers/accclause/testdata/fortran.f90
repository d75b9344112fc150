subroutine s(n)
  !$acc routine
  !$acc loop gang seq ! want error "only one of 'gang' and 'seq'"
  do i = 1, n
  end do
  !$acc enter data ! want error "needs the clause"
end subroutine
