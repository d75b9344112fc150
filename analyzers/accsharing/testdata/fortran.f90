subroutine s(n, a, b)
  real :: a(n), b(n)
  !$acc declare present(b)
  !$acc parallel loop default(none) private(x) firstprivate(x) reduction(.or.: y) ! want error "already listed" "no reduction '.or.'"
  do i = 1, n ! want warning "'n' must be listed"
    do j = 1, 4
      a(i) = b(j) ! want error "'a' must be listed"
    end do
  end do
end subroutine
