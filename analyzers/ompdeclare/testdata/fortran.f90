subroutine s()
  common /blk/ member
  real :: kept = 0
  !$omp declare target
  !$omp declare target(kept, /blk/)
  !$omp declare target link(member) ! want error "part of a common block"
  !$omp requires unified_address ! want error "before the first"
end subroutine

subroutine another_program_unit()
  !$omp requires unified_address
end subroutine
