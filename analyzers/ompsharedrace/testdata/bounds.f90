! A scratch variable races whatever the bounds are made of.
subroutine norm(f, lo, hi, total)
  real :: f(:, :, :), total, square
  integer :: lo(3), hi(3), ghosts(3), i, j, k
  call count_ghosts(ghosts)
  !$omp parallel do collapse(3) reduction(+:total)
  do k = lo(3), hi(3) - ghosts(3)
    do j = lo(2), hi(2) - ghosts(2)
      do i = lo(1), hi(1) - ghosts(1)
        square = f(i, j, k)**2 ! want warning "'square': every thread uses it as scratch space"
        total = total + square
      end do
    end do
  end do
end subroutine
