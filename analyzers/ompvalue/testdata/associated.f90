! A library sets the pointers of each private copy.
module views
  use other, only: field
  type view
    real, pointer :: p(:,:)
  contains
    procedure :: get => get_block
  end type
contains
  subroutine get_block(self, f, b)
    class(view), intent(inout) :: self
    type(field) :: f
    integer :: b
    call f%data(1, self%p, b)
  end subroutine
  subroutine run(f, n)
    type(field) :: f
    type(view) :: v
    integer :: n, i
    !$omp parallel do private(v)
    do i = 1, n
      call v%get(f, i)
      v%p(:,:) = 0
    end do
  end subroutine
end module
