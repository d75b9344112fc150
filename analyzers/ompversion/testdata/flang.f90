! options: -compiler=flang
subroutine s(n)
  !$omp task affinity(n) ! want error "-fopenmp-version=50"
  !$omp end task
  !$omp parallel default(private)
  !$omp masked
  !$omp end masked
  !$omp end parallel
end subroutine
