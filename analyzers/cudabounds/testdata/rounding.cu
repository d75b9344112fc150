__global__ void plusRest(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  a[i] = 1; // want warning "one past the end"
}
__global__ void ifRest(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  a[i] = 1; // want warning "one past the end"
}
__global__ void anyBlock(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  a[i] = 1; // want warning "one past the end"
}
__global__ void oneMore(float *a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i > n) return;
  a[i] = 1;
}

void launch(float *a, int n, int block) {
  plusRest<<<n / 256 + (n % 256 > 0), 256>>>(a, n);
  ifRest<<<n % 256 ? n / 256 + 1 : n / 256, 256>>>(a, n);
  anyBlock<<<(n + block - 1) / block, block>>>(a, n);
  oneMore<<<n / 256 + 1, 256>>>(a, n); // has a thread for each of n + 1 elements
}
