// flags: --default-stream per-thread
__global__ void k(int *p) { *p = 1; }

int otherStream() {
  int *m, *d, h;
  cudaStream_t s;
  cudaMallocManaged(&m, 4), cudaMalloc(&d, 4), cudaStreamCreate(&s);
  k<<<1, 1, 0, s>>>(m);
  cudaStreamSynchronize(0);
  cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);
  return *m; // want warning "may still be writing"
}

int ownStream() {
  int *m;
  cudaStream_t s;
  cudaMallocManaged(&m, 4), cudaStreamCreate(&s);
  k<<<1, 1>>>(m);
  cudaStreamSynchronize(cudaStreamPerThread);
  k<<<1, 1, 0, s>>>(m);
  cudaStreamSynchronize(cudaStreamLegacy);
  return *m;
}
