! Without flags, an optional part of the program is read too, unless it displaces other parallel code.
subroutine react(amount, cells)
  integer :: cells, i
  real :: amount(cells), rate
#if defined(_CHEMISTRY)
  !$omp parallel do
  do i = 1, cells
    rate = amount(i)**2 ! want warning "'rate': every thread uses it as scratch space"
    amount(i) = amount(i) - rate
  end do
#endif
#ifdef DECAY
  !$omp parallel do
#else
  !$omp parallel do private(rate)
#endif
  do i = 1, cells
    rate = amount(i) / 2
    amount(i) = amount(i) - rate
  end do
#ifdef OLD_SOLVER
  !$omp parallel do
  do i = 1, cells
    rate = amount(i) / 2
    amount(i) = amount(i) - rate
  end do
#endif
end subroutine
