__global__ void byQuotient(float *v, long cells, long wide, long high) {
  __shared__ float s[32];
  for (int k = 0; k < cells / (wide * high); k++) {
    s[threadIdx.x] = v[k]; // want warning "previous iteration"
    __syncthreads();
    v[k + threadIdx.x] = s[31 - threadIdx.x];
  }
}
__global__ void carry(int *v, int n) {
  extern __shared__ int s[];
  for (int k = 0; k < n; k++) {
    s[threadIdx.x] = v[k]; // want warning "previous iteration"
    __syncthreads();
    v[k + threadIdx.x] = s[blockDim.x - 1];
  }
}
__global__ void rowsByQuotient(float *v, int cells, int rows) {
  __shared__ float s[1024];
  s[threadIdx.y * (cells / rows) + threadIdx.x] = v[threadIdx.x * rows + threadIdx.y];
}
template <bool Waits> __global__ void compacts(const int *v, int *out) {
  __shared__ int list[256];
  int start = threadIdx.x / 32 * 32, item = v[threadIdx.x];
  unsigned vote = __ballot_sync(~0u, item > 0), mask;
  asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
  if (item > 0) list[start + __popc(vote & mask)] = item;
  if (Waits) __syncwarp();
  for (int k = 0; k < __popc(vote); k++) out[threadIdx.x] += list[start + k]; // want warning "lockstep"
}
template __global__ void compacts<true>(const int *, int *);
template __global__ void compacts<false>(const int *, int *);
template <bool Waits> __global__ void marks(const int *places, int *out) {
  __shared__ int table[1024];
  for (int i = threadIdx.x; i < 1024; i += blockDim.x) table[i] = -1;
  if (Waits) __syncthreads();
  table[places[threadIdx.x]] = threadIdx.x; // want warning "still be clearing"
}
template __global__ void marks<true>(const int *, int *);
template __global__ void marks<false>(const int *, int *);

__global__ void directions(const float *angles, float *out, int n) {
  __shared__ float bins[32];
  bins[threadIdx.x % 32] = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    int bin = (int)roundf(angles[i] * 5.09f + i);
    bin = bin == 32 ? 0 : bin;
    bins[bin] += angles[n + i]; // want warning "'bins'"
  }
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x % 32];
}
