      SUBROUTINE SMOOTH(N, A, B)
      DIMENSION A(N), B(N)
      COMMON /WORK/ LEFT, RIGHT
      REAL LEFT
C$OMP PARALLEL DO
C$OMP& PRIVATE(/WORK/)
      DO 10 I = 2, N - 1
         LEFT = A(I - 1)
         RIGHT = A(I + 1)
         CENTRE = A(I) ! want warning "data race on 'centre'"
         IF (CENTRE) 10, 10, 5
    5    B(I) = LEFT + CENTRE + RIGHT
   10 CONTINUE
      END
