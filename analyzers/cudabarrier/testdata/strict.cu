// options: -strict
__global__ void scale(float *v, int n) {
  __shared__ float factor;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (threadIdx.x == 0) factor = v[0];
  __syncthreads(); // want warning "some threads of a block return before this barrier"
  v[i] *= factor;
}

__global__ void matched(float *v) {
  if (threadIdx.x < 32) {
    v[threadIdx.x] = 0;
    __syncthreads(); // want warning "meet at different barriers"
  } else {
    __syncthreads();
  }
}

void run(float *v) { matched<<<1, 64>>>(v); }
