program serial
  use omp_lib
  integer :: i, threads
  real :: a(100)
  threads = omp_get_num_threads() ! want warning "omp_get_num_threads"
  !$omp do ! want warning "do"
  do i = 1, 100
    a(i) = threads
  end do
  !$omp parallel
  !$omp do
  do i = 1, 100
    a(i) = a(i) + omp_get_num_threads()
  end do
  !$omp end parallel
  print *, a
end program
