__global__ void neighbour(float *v) {
  __shared__ float s[257];
  s[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = s[threadIdx.x + 1]; // want warning "shared 's' is read here and written by another thread"
}

__global__ void broadcast(float *v) {
  __shared__ float scale;
  if (threadIdx.x == 0) scale = v[blockIdx.x];
  v[threadIdx.x] *= scale; // want warning "shared 'scale'"
}

__global__ void tree(const float *in, float *out) {
  extern __shared__ float part[];
  unsigned t = threadIdx.x;
  part[t] = in[blockIdx.x * blockDim.x + t];
  __syncthreads();
  for (unsigned step = blockDim.x / 2; step > 0; step >>= 1)
    if (t < step) part[t] += part[t + step]; // want warning "shared 'part'"
  if (t == 0) out[blockIdx.x] = part[0];
}

__global__ void product(const float *a, const float *b, float *c, int n) {
  __shared__ float ta[16][16], tb[16][16];
  int x = threadIdx.x, y = threadIdx.y;
  float sum = 0;
  for (int k = 0; k < n; k += 16) {
    ta[y][x] = a[(blockIdx.y * 16 + y) * n + k + x]; // want warning "previous iteration"
    tb[y][x] = b[(k + y) * n + blockIdx.x * 16 + x];
    __syncthreads();
    for (int j = 0; j < 16; j++) sum += ta[y][j] * tb[j][x];
  }
  c[(blockIdx.y * 16 + y) * n + blockIdx.x * 16 + x] = sum;
}

__global__ void mirror(int *v, int n) {
  __shared__ int s[256];
  s[threadIdx.x] = v[threadIdx.x];
  v[threadIdx.x] = s[n - 1 - threadIdx.x]; // want warning "shared 's'"
}

__global__ void lookup(const float *table, const int *keys, float *out) {
  __shared__ float cache[64];
  if (threadIdx.x < 64) cache[threadIdx.x] = table[threadIdx.x];
  out[threadIdx.x] = cache[keys[threadIdx.x]]; // want warning "shared 'cache'"
}

__global__ void cleared(const int *v, int *out) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  if (v[threadIdx.x] > 0) atomicAdd(&count, 1); // want warning "updated atomically here and written"
  __syncthreads();
  if (threadIdx.x == 0) *out = count;
}

__global__ void summed(const int *v, int *out) {
  __shared__ int sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();
  sum += v[threadIdx.x]; // want warning "without an atomic"
  __syncthreads();
  if (threadIdx.x == 0) *out = sum;
}

__global__ void histogram(const unsigned char *v, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  __syncthreads();
  bins[v[threadIdx.x]]++; // want warning "picks the same element of shared 'bins'"
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}

__global__ void scan(int *v) {
  __shared__ int s[128];
  int t = threadIdx.x;
  s[t] = v[t];
  __syncthreads();
  for (int d = 1; d < 128; d *= 2) {
    if (t >= d) s[t] += s[t - d]; // want warning "shared 's'"
    __syncthreads();
  }
  v[t] = s[t];
}

__global__ void filledByOne(const float *table, float *out) {
  __shared__ float cache[16];
  int keys[4] = {3, 1, 4, 1};
  if (threadIdx.x == 0)
    for (int i = 0; i < 16; i++) cache[i] = table[i];
  out[threadIdx.x] = cache[keys[threadIdx.x % 4]]; // want warning "shared 'cache'"
}

__global__ void binned(const float *v, float width) {
  __shared__ int bins[64];
  bins[threadIdx.x] = 0;
  atomicAdd(&bins[(int)(v[threadIdx.x] / width)], 1); // want warning "shared 'bins'"
}
