// options: -strict
__global__ void scale(float *v, int n) {
  __shared__ float factor;
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (threadIdx.x == 0) factor = v[0];
  __syncthreads(); // want warning "some threads of a block return before this barrier"
  v[i] *= factor;
}
