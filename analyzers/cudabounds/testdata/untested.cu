#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

struct Batch { int count; };
void log(Batch *);

__global__ void rows(float *a, int n, int width) {
  for (int j = 0; j < width; j++) a[INDEX * width + j] = 0; // want warning "spare threads"
}
void run(float *a, int n, int width, int block) { rows<<<(n + block - 1) / block, block>>>(a, n, width); }

__global__ void quads(float4 *a, int n, int offset) { a[INDEX + offset].x = 0; } // want warning "spare threads"
void run(float4 *a, Batch *b, int offset) {
  int blocks = (b->count - 1) / 128 + 1;
  log(b);
  quads<<<blocks, 128>>>(a, b->count, offset);
}

__global__ void tested(float *a, int n, int width) {
  for (int j = 0; INDEX < n && j < width; j++) a[INDEX * width + j] = 0;
}
void runTested(float *a, int n, int width, int block) { tested<<<(n + block - 1) / block, block>>>(a, n, width); }

__global__ void clamped(float *a, int n, int width) {
  for (int j = 0; j < width; j++) a[min((int)INDEX, n - 1) * width + j] = 0;
}
void runClamped(float *a, int n, int width, int block) { clamped<<<(n + block - 1) / block, block>>>(a, n, width); }

__global__ void whole(float *a, int n, int width) {
  for (int j = 0; j < width; j++) a[INDEX * width + j] = 0;
}
void runWhole(float *a, int tiles, int width, int block) {
  int n = tiles * 1024;
  whole<<<(n + block - 1) / block, block>>>(a, n, width);
}
void runAsserted(float *a, int n, int width, int block) {
  if (n % block == 0) whole<<<(n + block - 1) / block, block>>>(a, n, width);
}
