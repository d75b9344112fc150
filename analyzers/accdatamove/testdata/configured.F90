! Without the build's macros, the directive that is left out may be the one that copies the result back.
subroutine fill(total)
  real :: a(100), total
  !$acc enter data create(a)
  !$acc kernels
  a = 1
  !$acc end kernels
#ifdef WITH_DEVICE
  !$acc exit data copyout(a)
#endif
  total = sum(a)
end subroutine
