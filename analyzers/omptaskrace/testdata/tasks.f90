subroutine unordered(x, y)
  real :: x, y
  !$omp parallel
  !$omp single
  !$omp task
  x = 1 ! want warning "data race on 'x'"
  !$omp end task
  !$omp task
  y = x
  !$omp end task
  !$omp end single
  !$omp end parallel
end subroutine

subroutine ordered(x, y)
  real :: x(4), y
  !$omp parallel
  !$omp single
  !$omp task depend(out: x(1:4))
  x = 1
  !$omp end task
  !$omp task depend(in: x(1:4))
  y = sum(x)
  !$omp end task
  !$omp end single
  !$omp end parallel
end subroutine
