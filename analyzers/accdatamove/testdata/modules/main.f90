program main
  use field
  call start(100)
  call cool()
  print *, heat(1) ! want warning "the host reads old values of 'heat'"
  !$acc exit data delete(heat)
end program
