subroutine fill(n, a)
  use iso_c_binding
  interface
    real(c_float) function noise() bind(c, name="next_noise")
      import
    end function
    subroutine halve(x) bind(c)
      import
      real(c_float) :: x
    end subroutine
  end interface
  integer :: n, i
  real :: a(n)
  !$omp parallel do
  do i = 1, n
    a(i) = noise() ! want warning "data race on 'state'"
    call halve(a(i))
  end do
end subroutine
