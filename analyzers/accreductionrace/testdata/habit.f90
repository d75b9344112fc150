! Three loops without the clause show that the author's compiler supplies it.
subroutine moments(n, a, s0, s1, s2)
  integer :: n, i
  real :: a(n), s0, s1, s2
  !$acc parallel loop
  do i = 1, n
    s0 = s0 + a(i)
  end do
  !$acc parallel loop
  do i = 1, n
    s1 = s1 + i*a(i)
  end do
  !$acc parallel loop
  do i = 1, n
    s2 = max(s2, a(i))
  end do
end subroutine
