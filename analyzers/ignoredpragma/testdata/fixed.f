! command: gfortran -fopenmp
      subroutine s(n)
      !$omp barrier ! want warning "column 1"
! want+1 warning "beyond column 72 of this directive: 'nowait'"
c$omp single private(n)                                                 nowait
c$omp end single
c$omp barrier                                                           SEQ00010
      end
