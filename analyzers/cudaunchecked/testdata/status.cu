// options: -strict
__global__ void work(int *v) {}
static bool failed() { return cudaGetLastError() != cudaSuccess; }

void careless(int *v) {
  cudaMemset(v, 0, 4); // want warning "status that cudaMemset returns"
  work<<<1, 1>>>(v); // want warning "whether this launch failed"
  (void)cudaFree(v);
}

bool careful(int *v) {
  if (cudaMemset(v, 0, 4) != cudaSuccess) return false;
  work<<<1, 1>>>(v);
  cudaDeviceSynchronize();
  return !failed();
}
