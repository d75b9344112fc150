module field
  real, allocatable :: heat(:)
contains
  subroutine start(n)
    integer :: n
    allocate (heat(n))
    heat = 1
    !$acc enter data copyin(heat)
  end subroutine

  subroutine cool()
    !$acc kernels present(heat)
    heat(:) = heat(:)/2
    !$acc end kernels
  end subroutine
end module
