! flags: -fopenmp-version=52
subroutine partial_sums(total)
  !$omp parallel reduction(+: total)
  !$omp do reduction(+: total) ! want error "must be shared there"
  do i = 1, 10
    total = total + 1
  end do
  !$omp end parallel
end subroutine
