subroutine s(n)
  !$omp declare simd(s) linear(n, k) ! want error "'k' is none"
  !$omp declare variant(faster) match(construct={do}) ! want error "needs the interface of 'faster'"
end subroutine
