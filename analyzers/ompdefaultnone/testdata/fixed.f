! options: -strict
      subroutine s(number_of_rows, first_matrix, second_matrix)
      real first_matrix(9), second_matrix(9)
! want+1 warning "has no default"
C$OMP PARALLEL DO SCHEDULE(STATIC) NUM_THREADS(4) ! four is enough
      do i = 1, number_of_rows
         first_matrix(i) = second_matrix(i)
      end do
      end
