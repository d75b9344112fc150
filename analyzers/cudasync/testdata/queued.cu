__global__ void k(int *p) { *p = 1; }

int fill() {
  int *m, *d;
  cudaMallocManaged(&m, 4), cudaMalloc(&d, 4);
  k<<<1, 1>>>(m);
  cudaMemset(d, 0, 4);
  return *m; // want warning "may still be writing"
}

int withinDevice() {
  int *m, *a, *b;
  cudaMallocManaged(&m, 4), cudaMalloc(&a, 4), cudaMalloc(&b, 4);
  k<<<1, 1>>>(m);
  cudaMemcpy(b, a, 4, cudaMemcpyDeviceToDevice);
  return *m; // want warning "may still be writing"
}

int fillOfManaged(int *unknown) {
  int *m, *n;
  cudaMallocManaged(&m, 4), cudaMallocManaged(&n, 4);
  k<<<1, 1>>>(m);
  cudaMemset(n, 0, 4);
  int first = *m;
  k<<<1, 1>>>(m);
  cudaMemset(unknown, 0, 4);
  return first + *m;
}

int throughTheDefaultStream() {
  int *m, *d;
  cudaStream_t s, t;
  cudaMallocManaged(&m, 4), cudaMalloc(&d, 4), cudaStreamCreate(&s), cudaStreamCreate(&t);
  k<<<1, 1, 0, s>>>(m);
  cudaMemset(d, 0, 4);
  k<<<1, 1, 0, t>>>(d);
  cudaStreamSynchronize(t);
  return *m;
}
