module filters
  implicit none
  real :: last, own
  !$omp threadprivate(own)
contains
  ! An initial value makes a local variable saved.
  real function initialised(x)
    real, intent(in) :: x
    real :: square = 0
    square = x*x
    initialised = square + 1
  end function

  real function automatic(x)
    real, intent(in) :: x
    real :: square
    square = x*x
    automatic = square + 1
  end function

  subroutine nullified(row)
    real, target :: row(:)
    real, pointer :: inner(:) => null()
    inner => row(2:)
    inner = 0
  end subroutine

  subroutine in_module(x)
    real :: x
    last = x
    x = last + 1
  end subroutine

  subroutine per_thread(x)
    real :: x
    own = x
    x = own + 1
  end subroutine

  subroutine in_common(x)
    real :: x, held
    common /store/ held
    held = x
    x = held + 1
  end subroutine

  subroutine apply(n, a, b)
    integer :: n, i
    real :: a(n), b(4, n)
    !$omp parallel do
    do i = 1, n
      a(i) = initialised(a(i)) ! want warning "data race on 'square': it has static storage"
      a(i) = automatic(a(i))
      call nullified(b(:, i)) ! want warning "data race on 'inner': it has static storage"
      call in_module(a(i)) ! want warning "data race on 'last'"
      call per_thread(a(i))
      call in_common(a(i)) ! want warning "data race on 'held'"
    end do
  end subroutine
end module
