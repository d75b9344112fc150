__global__ void work() {}
int compute();

void launch(cudaStream_t stream, int *sizes, int n) {
  work<<<n, dim3(8, 8), 128, stream>>>();
  work<<<1, 1, 0, 0>>>();
  work<<<1, 1, 0, nullptr>>>();
  work<<<1>>>(); // want warning "both a grid size and a block size"
  work<<<1, 1, 0, stream, 0>>>(); // want error "at most four"
  work<<<sizes, 1>>>(); // want error "the grid size of a launch cannot be a value of type 'int \\*'"
  work<<<1, 1, stream>>>(); // want error "dynamic shared memory"
  work<<<1, 1, 0, n>>>(); // want error "the stream"

  void (*kernel)() = work;
  int (*function)() = compute;
  kernel<<<1, 1>>>();
  function<<<1, 1>>>(); // want error "cannot point to a kernel"
}

__global__ void parent() { work<<<1, 1>>>(); }
