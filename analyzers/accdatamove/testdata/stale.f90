subroutine on_device(n, a, b)
  integer :: n
  real :: a(n), b(n)
  !$acc data copyin(a) copyout(b)
  a = 0
  !$acc kernels
  b = a ! want warning "the device reads old values of 'a'"
  !$acc end kernels
  !$acc end data
end subroutine

subroutine not_waited_for(n, a)
  integer :: n, i
  real :: a(n)
  !$acc data copyin(a)
  !$acc parallel loop async(1)
  do i = 1, n
    a(i) = 2*a(i)
  end do
  !$acc update self(a) async(1)
  print *, a ! want warning "there is no wait"
  !$acc end data
end subroutine

subroutine sent(n, a, peer)
  use mpi
  integer :: n, i, peer, error
  real :: a(n)
  !$acc data copyin(a)
  !$acc parallel loop
  do i = 1, n
    a(i) = 2*a(i)
  end do
  call mpi_send(a, n, mpi_real, peer, 0, mpi_comm_world, error) ! want warning "the host reads old values of 'a'"
  !$acc end data
end subroutine

subroutine sent_from_device(n, a, peer)
  use mpi
  integer :: n, i, peer, error
  real :: a(n)
  !$acc data copyin(a)
  !$acc parallel loop
  do i = 1, n
    a(i) = 2*a(i)
  end do
  !$acc host_data use_device(a)
  call mpi_send(a, n, mpi_real, peer, 0, mpi_comm_world, error)
  !$acc end host_data
  !$acc end data
end subroutine

subroutine freed_first(a, b)
  real, allocatable :: a(:), b(:)
  deallocate (a)
  !$acc exit data delete(a, b) ! want warning "'a' has been deallocated"
  deallocate (b)
end subroutine
