subroutine s(n, a)
  !$omp barrier ! want error "after the declarations"
  real :: a(n)
  outer: do k = 1, n
    !$omp parallel do collapse(2)
    rows: do i = 1, n
      do j = 1, n
        if (j == 1) cycle
        if (j == 2) cycle rows ! want error "only continue the innermost"
        if (j == 3) exit ! want error "ends a loop"
        if (j == 4) exit outer ! want error "leaves the 'parallel do'"
        if (j == 5) stop
      end do
    end do rows
  end do outer
  read (*, *, err=20) n ! want error "leads into"
  !$omp critical (one)
20 return ! want error "'return' leaves"
  !$omp end critical (other) ! want error "repeat the name"
  !$omp workshare ! want error "can hold only"
  where (a > 0) a = 0
  print *, a
  !$omp end workshare
  !$omp section ! want error "directly in a 'sections'"
end subroutine
