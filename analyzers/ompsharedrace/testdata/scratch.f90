subroutine columns(n, a, b)
  integer :: n, j
  real :: a(n, n), b(n), work(n), own(n)
  real, allocatable :: heap(:)
  allocate (heap(n))
  !$omp parallel do private(own)
  do j = 1, n
    work = a(:, j) ! want warning "data race on 'work'"
    heap(:) = work**2 ! want warning "data race on 'heap\\(:\\)'"
    own = heap
    b(j) = sum(own)
  end do
end subroutine

subroutine pointing(n, a)
  integer :: n, j
  real, target :: a(n, n)
  real, pointer :: column(:), own(:)
  !$omp parallel do
  do j = 1, n
    column => a(:, j) ! want warning "data race on 'column'"
    column = 0
  end do
  !$omp parallel do private(own)
  do j = 1, n
    own => a(:, j)
    own = 0
  end do
end subroutine

! Variables of a block, and names of an associate construct, belong to the thread that meets them.
subroutine scoped(n, a)
  integer :: n, j
  real :: a(n, n)
  !$omp parallel do
  do j = 1, n
    block
      real :: top
      top = maxval(a(:, j))
      associate (column => a(:, j))
        column = column/top
      end associate
    end block
  end do
end subroutine

subroutine labels(n, names)
  integer :: n, i, status
  character(8) :: names(n), buffer
  real, allocatable :: own(:)
  !$omp parallel do private(own)
  do i = 1, n
    write (buffer, '(i8)') i ! want warning "data race on 'buffer'"
    names(i) = buffer
    allocate (own(i), stat=status) ! want warning "data race on 'status'"
    if (status == 0) deallocate (own)
  end do
end subroutine

! The interface says what a callee without a body does.
subroutine intents(n, a)
  interface
    subroutine split(x, part)
      real, intent(in) :: x
      real, intent(out) :: part
    end subroutine
    subroutine scale(x, by)
      real, intent(inout) :: x
      real, intent(in) :: by
    end subroutine
  end interface
  integer :: n, i
  real :: a(n), part, by
  by = 2
  !$omp parallel do
  do i = 1, n
    call split(a(i), part) ! want warning "data race on 'part'"
    a(i) = part
    call scale(a(i), by)
  end do
end subroutine
