__global__ void inPlace(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    a[i] = a[i - 1] + a[i + 1]; // want warning "another thread reads the same element"
}

__global__ void twoArrays(const float *a, float *b, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1)
    b[i] = a[i - 1] + a[i + 1];
}

__global__ void redBlack(float *a, int n, int colour) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > 0 && i < n - 1 && (i + colour) % 2 == 0)
    a[i] = a[i - 1] + a[i + 1];
}

__global__ void waits(float *a) {
  float next = a[threadIdx.x + 1];
  __syncthreads();
  a[threadIdx.x] = next;
}
