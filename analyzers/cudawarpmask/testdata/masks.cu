__global__ void empty(int *v) {
  v[threadIdx.x] = __shfl_sync(0, v[threadIdx.x], 0); // want warning "lane 0 calls __shfl_sync"
}

__global__ void half(int *v) {
  v[threadIdx.x] = __ballot_sync(0xffff, v[threadIdx.x]); // want warning "lane 16 calls"
}

__global__ void absent(int *v) {
  int x = v[threadIdx.x];
  if (threadIdx.x % 32 < 16) x += __shfl_down_sync(0xffffffff, x, 8); // want warning "names lanes that do not reach"
  v[threadIdx.x] = x;
}

__global__ void right(int *v, int n) {
  int lane = threadIdx.x % 32, x = v[threadIdx.x];
  if (lane < 16) x += __shfl_down_sync(0xffff, x, 8);
  if (threadIdx.x < 32) x += __shfl_down_sync(~0u, x, 1);
  unsigned active = __ballot_sync(0xffffffff, threadIdx.x < n);
  if (threadIdx.x < n) x += __shfl_down_sync(active, x, 2);
  x += __shfl_xor_sync(0xffu << (lane / 8 * 8), x, 1);
  if (lane % 2)
    x += __shfl_sync(0xffffffff, x, 0);
  else
    x -= __shfl_sync(0xffffffff, x, 0);
  v[threadIdx.x] = x;
}
