// No launch is in sight, but the array has an element for each of 256 threads.
__global__ void steps(float *d) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = d[t];
  __syncthreads();
  if (t < 128)
    s[t] += s[t + 128];
  if (t < 64)
    d[t] = s[t] + s[t + 64]; // want warning "no barrier between"
}

// The array is padded for one warp.
__global__ void oneWarp(float *d) {
  __shared__ float s[64];
  int t = threadIdx.x;
  s[t] = d[t];
  s[t + 32] = 0;
  __syncwarp();
  d[t] = s[t + 16];
}
