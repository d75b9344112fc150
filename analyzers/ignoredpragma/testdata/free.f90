subroutine s(n)
  !$omp parallel shared(n)
  !$omp& private(i) ! want warning "continues nothing"
  !omp barrier ! want warning "not '!omp'"
  !$ omp barrier ! want warning "not '!\$ omp'"
  !$opm barrier ! want warning "not '!\$opm'"
  !$ac kernels ! want warning "sentinel of OpenACC"
  ! want+1 warning "must start its line"
  n = 1 !$omp flush
  !!$omp barrier
  ! $omp barrier
  !omp is what we use here
  !$ n = 2
  !$omp end parallel
end subroutine
