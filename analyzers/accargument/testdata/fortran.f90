subroutine s(a, sized)
  real :: a(8), sized(*)
  !$acc data copy(s, sized(:)) present(sized) ! want error "is a procedure" "assumed size"
  !$acc end data
  !$acc enter data attach(a) ! want warning "takes a pointer"
  !$acc parallel loop gang(4, dim: 2) num_gangs(1, 1, 1, 1) ! want error "not both" "at most three"
  do i = 1, 8
  end do
end subroutine
