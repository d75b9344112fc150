! flags: -fopenmp-version=52
subroutine s()
  !$omp master ! want warning "write 'masked'"
  !$omp end master
end subroutine
