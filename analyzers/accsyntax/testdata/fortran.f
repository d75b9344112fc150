      SUBROUTINE S(N, A)
      REAL*8 A(N)
C$ACC PARALLEL LOOP COPY(A)
C$ACC+ REDUCTION(.AND.:L) REDUCTION(AVG:X) ! want error "found 'avg'"
      DO 10 I = 1, N
   10 A(I) = 0
C$ACC END PARALLEL
*$ACC KERNELS
      A = 0
*$ACC END DATA ! want error "does not end the 'kernels'"
      END
