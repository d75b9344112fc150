// options: -strict
__global__ void clear(char *v, long n, int width) {
  long i = blockIdx.x * blockDim.x + threadIdx.x; // want warning "computed in 32 bits"
  int row = blockIdx.y;
  v[n + row * width] = 0; // want warning "'row \\* width'"
  long j = (long)blockIdx.x * blockDim.x + threadIdx.x;
  long k = threadIdx.y * blockDim.x;
  int small = blockIdx.x * blockDim.x;
  v[i + j + k + small] = 0;
}
