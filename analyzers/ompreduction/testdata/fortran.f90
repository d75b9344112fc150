subroutine s(n)
  type pair
    real :: a, b
  end type
  type(pair) :: p, q
  logical :: flag
  !$omp declare reduction(+ : pair : omp_out%a = omp_out%a + omp_in%a) initializer(omp_priv = pair(0, 0))
  !$omp parallel reduction(+: p) reduction(.eqv.: flag) reduction(iand: n)
  !$omp end parallel
  !$omp parallel reduction(*: q) reduction(ior: x) reduction(mean: y) ! want error "'q' has type" "'x' has type 'real'" "no reduction of OpenMP"
  !$omp end parallel
end subroutine
