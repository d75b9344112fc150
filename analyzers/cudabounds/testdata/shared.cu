template <int N> __global__ void stage(float *v) {
  __shared__ float s[N];
  s[threadIdx.x] = v[threadIdx.x]; // want warning "element 128 of shared 's', which has 128 elements"
}

__global__ void halo(float *v) {
  __shared__ float s[64];
  s[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = s[(int)threadIdx.x - 1]; // want warning "thread 0 reads before the start"
}

__global__ void pastEnd(float *v) {
  __shared__ float s[100];
  for (int i = 0; i <= 100; i++) v[threadIdx.x] += s[i]; // want warning "element 100"
}

__global__ void dynamic(float *v) {
  extern __shared__ float s[];
  s[threadIdx.x] = v[threadIdx.x]; // want warning "which has 16 elements"
}

__global__ void guarded(float *v, int n) {
  __shared__ float s[32], t[32];
  if (threadIdx.x < 32) s[threadIdx.x] = 0;
  if (threadIdx.x < n) t[threadIdx.x] = 0;
  for (int i = 0; i < n; i++) v[threadIdx.x] += t[i];
}

__global__ void optional(float *v, bool staged) {
  extern __shared__ float s[];
  if (staged) s[threadIdx.x] = v[threadIdx.x];
}

void run(float *v, int n) {
  stage<128><<<1, 256>>>(v);
  stage<256><<<1, 256>>>(v);
  halo<<<1, 64>>>(v);
  pastEnd<<<1, 64>>>(v);
  dynamic<<<1, 64>>>(v); // want warning "no dynamic shared memory"
  dynamic<<<1, 64, 64>>>(v);
  dynamic<<<1, 64, 64 * sizeof(float)>>>(v);
  guarded<<<1, 256>>>(v, n);
  optional<<<1, 64>>>(v, false);
}

__global__ void rows(float *v) {
  __shared__ float s[32][16], flat[16][16];
  s[threadIdx.y][threadIdx.x] = *v; // want warning "element 16 of a row"
  flat[0][threadIdx.y * 32 + threadIdx.x] = *v;
}

void runRows(float *v) {
  rows<<<1, dim3(32, 8)>>>(v);
}

__global__ void sized(float *v) {
  extern __shared__ float s[];
  s[threadIdx.x] = *v;
}

void runSized(float *v, int threads) {
  sized<<<1, threads, threads>>>(v); // want warning "one byte of shared memory"
}
