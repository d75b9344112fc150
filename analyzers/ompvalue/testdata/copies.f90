subroutine by_default(n, a, factor)
  integer :: n, i
  real :: a(n), factor, t
  !$omp parallel do default(private) shared(n, a)
  do i = 1, n
    t = a(i)
    a(i) = factor*t ! want warning "'factor' is read before it is set"
  end do
end subroutine

subroutine arrays(n, a)
  integer :: n, i
  real :: a(n), weights(3), work(3)
  real, allocatable :: heap(:)
  weights = 1
  allocate (heap(3))
  !$omp parallel do private(weights, work, heap)
  do i = 1, n
    work = a(i)
    heap(:) = size(heap)
    a(i) = sum(work*heap)*weights(2) ! want warning "'weights' is read before it is set"
  end do
end subroutine

subroutine lost(n, a)
  integer :: n, i
  real :: a(n), total
  total = 0
  !$omp parallel do firstprivate(total)
  do i = 1, n
    total = total + a(i) ! want warning "own copy of 'total'"
  end do
  print *, total
end subroutine

! An internal procedure sees its host's variable, not the private copy.
subroutine hosted(n, a)
  integer :: n, i
  real :: a(n), x
  !$omp parallel do private(x)
  do i = 1, n
    x = a(i)
    a(i) = squared() ! want warning "'squared' reads the 'x' from outside the construct"
  end do
  !$omp parallel do private(x)
  do i = 1, n
    x = a(i)
    a(i) = cubed(x)
  end do
contains
  real function squared()
    squared = x*x
  end function
  real function cubed(y)
    real :: y
    cubed = y**3
  end function
end subroutine
