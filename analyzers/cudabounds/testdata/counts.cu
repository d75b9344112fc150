__global__ void stage(float *d, int n) {
  extern __shared__ float s[];
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    s[i] = d[i];
}

__global__ void clear(float *d, int w) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w)
    d[y * w + x] = 0; // want warning "the last block reaches past the end"
}

void launch(float *d, int n, int w, int h) {
  stage<<<1, 128, n>>>(d, n); // want warning "each element one byte"
  stage<<<1, 128, n * sizeof(float)>>>(d, n);
  clear<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(d, w);
}

// The layout is not one element after another, so the grid does not tell its size.
__global__ void bands(const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = in[i & 1 ? n + i / 2 : i / 2];
}

void launchBands(const float *in, int n) { bands<<<(n + 255) / 256, 256>>>(in, n); }
