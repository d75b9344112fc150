subroutine s(a)
  !$omp declare mapper(integer :: v) map(v) ! want error "for a derived type"
  !$omp target enter data map(from: a) ! want error "map type 'from'"
  !$omp target update to(mapper(none): a) from(a) ! want error "declares 'none'" "both 'to' and 'from'"
end subroutine
