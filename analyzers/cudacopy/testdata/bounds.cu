#include <vector>

__global__ void clear(double *a, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    a[i] = 0;
}

__global__ void clearImage(float *a, int w, int h) {
  int x = threadIdx.x, y = threadIdx.y;
  if (x < w && y < h)
    a[y * w + x] = 0;
}

__global__ void clearBytes(char *a, int n) {
  if (threadIdx.x < n)
    a[threadIdx.x] = 0;
}

void kernelBound(int n, int w, int h, double *given) {
  double *a, *b, *c, *raw;
  float *image;
  cudaMalloc(&a, n);                 // want warning "'n' is a number of 'double' elements"
  cudaMalloc(&b, n * sizeof(float)); // want warning "less than the size of a 'double'"
  cudaMalloc(&c, n * sizeof(double));
  cudaMalloc(&raw, n);
  cudaMalloc(&image, w * h); // want warning "number of 'float' elements"
  cudaMemset(given, 0, n);   // want warning "number of 'double' elements"
  clear<<<1, 256>>>(a, n);
  clear<<<1, 256>>>(b, n);
  clear<<<1, 256>>>(c, n);
  clear<<<1, 256>>>(given, n);
  clearBytes<<<1, 256>>>((char *)raw, n);
  clearImage<<<1, dim3(16, 16)>>>(image, w, h);
}

void hostBound(int n) {
  float *h;
  cudaMallocHost(&h, n); // want warning "number of 'float' elements"
  for (int i = 0; i < n; i++)
    h[i] = i;
}

__constant__ float weights[16];

void operands(const float *h, double *host, int n, int rows) {
  std::vector<float> v(n);
  float *d, *unset;
  double *wide;
  size_t pitch;
  cudaMalloc((void **)unset, 64); // want warning "needs the address of 'unset'"
  cudaMalloc(&wide, n * sizeof(double));
  cudaMemcpy(wide, host, n * sizeof(float), cudaMemcpyHostToDevice); // want warning "less than the size"
  cudaMemcpy(wide, h, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemset(wide, n * sizeof(double), 0); // want warning "fills no bytes"
  cudaMemcpyToSymbol(weights, h, 16);      // want warning "number of 'float' elements"
  cudaMemcpyToSymbol(weights, h, sizeof weights);
  cudaMallocPitch(&d, &pitch, n * sizeof(float), rows);
  cudaMemcpy2D(d, pitch, h, n * sizeof(float), n, rows, cudaMemcpyHostToDevice); // want warning "number of 'float' elements"
  cudaMemcpy2D(d, pitch, h, n * sizeof(float), n * sizeof(float), rows, cudaMemcpyHostToDevice);
  cudaMemcpy(&v, d, n * sizeof(float), cudaMemcpyDeviceToHost); // want warning "the vector itself"
  cudaMemcpy(v.data(), d, n * sizeof(float), cudaMemcpyDeviceToHost);
}

struct Buffer {
  double *data;
  size_t bytes;
  void resize(size_t n) {
    bytes = n * sizeof(double);
    cudaMalloc(&data, bytes);
  }
};

__global__ void sum(double *total) { atomicAdd(total, 1.0); }

void oneResult() {
  Buffer buffer;
  double *total;
  buffer.resize(1);
  cudaMalloc(&total, 8);
  sum<<<1, 8>>>(buffer.data);
  sum<<<1, 256>>>(total);
}
