__device__ int hits;

__global__ void sum(const float *v, float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    out[0] = out[0] + v[i]; // want warning "several threads update"
}

__device__ void hit() { hits++; } // want warning "update 'hits'"
__global__ void count(const int *v) {
  if (v[threadIdx.x] > 0) hit();
}

__global__ void perBlock(const float *parts, float *out) {
  if (threadIdx.x == 0) *out += parts[blockIdx.x]; // want warning "several blocks"
}

__global__ void best(const float *v, float *out) {
  float x = v[threadIdx.x];
  if (x > *out) *out = x; // want warning "different values"
}

__global__ void rows(const float *m, float *sums, int n) {
  sums[threadIdx.y] += m[threadIdx.y * n + threadIdx.x]; // want warning "several threads update"
}

__global__ void histogram(const int *v, int *bins) {
  bins[v[threadIdx.x]] += 1; // want warning "picks the same element"
}

__global__ void flag(const int *v, int *found) {
  if (v[threadIdx.x] < 0) *found = 1;
}

__global__ void match(const int *v, int key, int *where) {
  if (v[threadIdx.x] == key) *where = threadIdx.x;
}

__global__ void first(int *steps) {
  if (blockIdx.x * blockDim.x + threadIdx.x == 0) ++*steps;
}

__global__ void ownBlock(float *out) {
  if (threadIdx.x == 0) out[blockIdx.x] += 1;
}

__global__ void permuted(const int *to, const float *v, float *out) { out[to[threadIdx.x]] += v[threadIdx.x]; }

__global__ void locked(int *lock, float *out) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {}
  *out += blockIdx.x;
  atomicExch(lock, 0);
}

__global__ void alone(int *steps) { ++*steps; }
__global__ void crowd(int *steps) { ++*steps; } // want warning "several threads update"

void run(int *steps) {
  alone<<<1, 1>>>(steps);
  crowd<<<1, 64>>>(steps);
}

__global__ void decay(int n, float *average, float rate) {
  if (blockIdx.x * blockDim.x + threadIdx.x < n) *average *= rate;
}
