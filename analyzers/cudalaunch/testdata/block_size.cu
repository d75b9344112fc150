__global__ void __block_size__((128, 1, 1)) fixed() {}
__global__ void open() {}
void run() {
  fixed<<<4>>>();
  open<<<4>>>(); // want warning "both a grid size and a block size"
}
