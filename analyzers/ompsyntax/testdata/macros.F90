#define PRIVATE_LIST private(i, j)
#define OMP_LOOP !$omp parallel do
subroutine s(n)
  implicit none
  integer :: n, i, j
#ifdef WITH_K
  integer :: k
#endif
  OMP_LOOP PRIVATE_LIST
  do i = 1, n
  end do
  !$omp parallel private(k) FROM_THE_BUILD &
#ifdef _OPENMP
  !$omp& private(nowhere) ! want error "'nowhere' is not declared"
#else
  !$omp& nonsense
#endif
  !$omp end parallel
end subroutine
