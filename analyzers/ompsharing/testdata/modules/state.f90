module state
  private :: hidden
  integer, parameter :: size_of_all = 8
  real :: total, own, hidden
  common /blk/ member
  !$omp threadprivate(own, /blk/)
end module
