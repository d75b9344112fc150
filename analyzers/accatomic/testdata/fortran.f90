subroutine s(n, x)
  !$acc atomic capture
  i = n
  n = n + 1
  !$acc end atomic
  !$acc atomic update
  x = x ** 2 ! want error "cannot use this"
end subroutine
