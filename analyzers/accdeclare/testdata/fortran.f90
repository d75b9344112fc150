module m
  real :: a(8), b(8)
  !$acc declare create(a) copy(b) ! want error "in a module"
  !$acc declare copyin(a) ! want error "already declared"
end module
