! A flag that only finds out whether there are two copies is stale on purpose.
subroutine has_own_memory(answer)
  logical :: probe(1), answer
  probe(1) = .true.
  !$acc enter data copyin(probe)
  !$acc kernels
  probe(1) = .false.
  !$acc end kernels
  answer = .false.
  if (probe(1)) answer = .true.
end subroutine
