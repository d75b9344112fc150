subroutine s(n, a, x)
  real :: a(n)
  !$omp atomic
  X = x + a(1) - a(2)
  !$omp atomic
  a(n) = max(x, A( n ))
  !$omp atomic
  x = x * 2 + 1 ! want error "outermost operation"
  !$omp atomic
  x = n ! want error "use 'atomic write'"
  !$omp atomic
  x = abs(x) ! want error "cannot call 'abs'"
  !$omp atomic
  a = a + 1 ! want error "is an array"
  !$omp atomic read
  n = x + 1 ! want error "takes a variable"
  !$omp atomic capture
  n = n + 1
  i = j ! want error "changes 'n', but captures 'j'"
  !$omp end atomic
  !$omp atomic compare
  if (x == 0) x = 1
end subroutine
