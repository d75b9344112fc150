// A kernel is given the count that its grid is made from, and never looks at it.
dim3 gridFor(size_t count);
int blocksFor(int count, int width) { return max((count + width - 1) / width, 1); }

__global__ void folded(float *x, int n) {
  int i = (blockIdx.x + blockIdx.y * gridDim.x) * blockDim.x + threadIdx.x;
  x[i] = 0; // want warning "nothing keeps its spare threads"
}
void clearFolded(float *x, int n) {
  dim3 grid = gridFor(n);
  folded<<<grid, 512>>>(x, n);
}

__global__ void clamped(float *x, int n) {
  x[blockIdx.x * blockDim.x + threadIdx.x] = 0; // want warning "nothing keeps its spare threads"
}
void clearClamped(float *x, int n) { clamped<<<blocksFor(n, 128), 128>>>(x, n); }

__global__ void part(float *x, int first, int last) {
  x[blockIdx.x * blockDim.x + threadIdx.x + first] = 0; // want warning "nothing keeps its spare threads"
}
void clearPart(float *x, int first, int last) { part<<<(last - first - 1) / 64 + 1, 64>>>(x, first, last); }

__global__ void tested(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] = 0;
}
void clearTested(float *x, int n) { tested<<<gridFor(n), 512>>>(x, n); }

__global__ void exact(float *x, int n) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void clearExact(float *x, int n) { exact<<<n / 256, 256>>>(x, n); }

__global__ void whole(float *x, int n) { x[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void clearWhole(float *x, int rows) { whole<<<gridFor(rows * 256), 256>>>(x, rows * 256); }
