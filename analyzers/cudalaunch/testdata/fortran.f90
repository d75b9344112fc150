module m
  use cudafor
contains
  attributes(global) subroutine k()
  end subroutine
  subroutine host(n)
    call k<<<dim3(n, 1, 1), 64>>>()
    call k() ! want error "must be launched"
    call k<<<1.0, 2048>>>() ! want error "grid of a launch" warning "1 to 1024"
    call host<<<1, 1>>>(n) ! want error "is no kernel"
    !$cuf kernel do(2) <<<*, (32, 4)>>> ! want error "needs 2 counted"
    do i = 1, n
    end do
  end subroutine
end module
