// The kernel's other updates show that threads meet.
__device__ int cellOf(float x);

__global__ void deposit(const float *x, float *sum, float *weight) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, cell = cellOf(x[i]);
  atomicAdd(&sum[cell], x[i]);
  weight[cell] += 0.5f; // want warning "threads whose data picks the same element"
}

__global__ void attend(const int *keyOf, const float *g, float *gradQuery, float *gradKey, int width, int keys) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int e = 0; e < width; e++) atomicAdd(&gradQuery[i / keys * width + e], g[i]);
  for (int e = 0; e < width; e++) gradKey[keyOf[i] * width + e] += g[i]; // want warning "threads whose data picks the same element"
}

__global__ void count(const int *label, int *counts, int length, int clusters) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  counts[i / length * clusters + label[i]] += 1; // want warning "threads whose data picks the same element"
}

__global__ void sumRows(const float *a, float *sums, int width) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  sums[i / width] += a[i]; // want warning "differ only in the other part of their index"
}

__global__ void ownEnergy(const int *partner, float *force, float *energy) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&force[partner[i]], -1.0f);
  atomicAdd(&force[i], 1.0f);
  energy[i] += 0.5f;
}

__global__ void pushGroup(const int *member, float *force, float *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  force[member[i]] += 0.5f;
  atomicAdd(total, 0.5f);
}

// No launch says that the grid spreads in z, but the atomic update does.
__global__ void slices(const float *part, float *out, int n) {
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  atomicAdd(&out[i], part[blockIdx.z * n + i]);
  out[i + 1] += part[blockIdx.z * n + i + 1]; // want warning "threads of several blocks update"
}
