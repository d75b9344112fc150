! options: -strict
subroutine s(the_first_of_two_arrays_with_a_rather_long_name, the_second_of_two_arrays_with_a_rather_long_name)
  real :: the_first_of_two_arrays_with_a_rather_long_name(9), the_second_of_two_arrays_with_a_rather_long_name(9)
  ! want+1 warning "has no default"
  !$acc kernels
  the_first_of_two_arrays_with_a_rather_long_name = the_second_of_two_arrays_with_a_rather_long_name
  !$acc end kernels
end subroutine
