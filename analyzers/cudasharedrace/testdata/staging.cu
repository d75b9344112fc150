// Batches whose bounds no sample can work out.
__global__ void overlaps(const float *boxes, float *out, int n) {
  __shared__ float batch[64 * 2];
  const int size = fminf(n - blockIdx.x * 64, 64);
  if (threadIdx.x < size) {
    batch[threadIdx.x * 2] = boxes[(blockIdx.x * 64 + threadIdx.x) * 2];
    batch[threadIdx.x * 2 + 1] = boxes[(blockIdx.x * 64 + threadIdx.x) * 2 + 1];
  }
  for (int k = blockIdx.x == blockIdx.y ? threadIdx.x + 1 : 0; k < size; k++)
    out[threadIdx.x] += batch[k * 2]; // want warning "read here and written by another thread"
}

__global__ void blend(const float *colours, const int *last, float *out, int n) {
  extern __shared__ float batch[];
  const int first = __reduce_max_sync(~0u, last[threadIdx.x]);
  batch[threadIdx.x] = colours[threadIdx.x];
  for (int k = first; k < n; k++)
    out[threadIdx.x] += batch[k]; // want warning "read here and written by another thread"
}

__global__ void waits(const float *colours, const int *last, float *out, int n) {
  extern __shared__ float batch[];
  const int first = __reduce_max_sync(~0u, last[threadIdx.x]);
  batch[threadIdx.x] = colours[threadIdx.x];
  __syncthreads();
  for (int k = first; k < n; k++) out[threadIdx.x] += batch[k];
}

__global__ void ownPair(const float *in, float *out) {
  extern __shared__ float pairs[];
  pairs[threadIdx.x * 2] = in[threadIdx.x];
  pairs[threadIdx.x * 2 + 1] = -in[threadIdx.x];
  for (int k = threadIdx.x * 2; k < threadIdx.x * 2 + 2; k++) out[threadIdx.x] += pairs[k];
}

__global__ void twoBuffers(const float *in, float *out, int steps) {
  __shared__ float buffers[2][64];
  for (int step = 0; step < steps; step++) {
    buffers[step % 2][threadIdx.x] = in[step * 64 + threadIdx.x];
    for (int k = 0; k < 64 && step > 0; k++) out[threadIdx.x] += buffers[1 - step % 2][k];
    __syncthreads();
  }
}

// The next step reads what only threads from 256 on have written.
__global__ void halve(float *v) {
  extern __shared__ float sums[];
  sums[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  if (threadIdx.x < 512) sums[threadIdx.x] += sums[threadIdx.x + 512];
  if (threadIdx.x < 256) sums[threadIdx.x] += sums[threadIdx.x + 256]; // want warning "read here and written by another thread"
}
void sum(float *v) { halve<<<1, 1024, 1024 * sizeof(float)>>>(v); }
