// No launch is in sight, so the shared arrays say how large the block is.
__global__ void half(float *d) {
  __shared__ float s[128];
  s[threadIdx.x] = 0;
  if (threadIdx.x < 64) {
    s[threadIdx.x] = d[threadIdx.x];
    __syncthreads(); // want warning "only some threads of a block"
  }
}

__global__ void rows(float *d) {
  __shared__ float s[16][16];
  if (threadIdx.y < 8) {
    s[threadIdx.y][threadIdx.x] = 1;
    __syncthreads(); // want warning "only some threads of a block"
  }
}

// The block may well have 64 threads: the rest of the array is a halo.
__global__ void whole(float *d) {
  __shared__ float s[64 + 8];
  if (threadIdx.x < 64) {
    s[threadIdx.x] = d[threadIdx.x];
    __syncthreads();
  }
}

__global__ void twoEach(float *d) {
  __shared__ float s[128];
  if (threadIdx.x < 64) {
    s[threadIdx.x] = s[threadIdx.x + 64] = 0;
    __syncthreads();
  }
}

__global__ void tree(float *d) {
  extern __shared__ float s[];
  for (int step = blockDim.x / 2; step > 0; step /= 2)
    if (threadIdx.x < step) {
      s[threadIdx.x] += s[threadIdx.x + step];
      __syncthreads(); // want warning "only some threads of a block"
    }
}

__global__ void lowerHalf(float *d) {
  if (threadIdx.x < blockDim.x / 2) {
    d[threadIdx.x] *= 2;
    __syncthreads(); // want warning "only some threads of a block"
  }
}
