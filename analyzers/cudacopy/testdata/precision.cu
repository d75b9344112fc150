#if PRECISION == 1
typedef float Real;
#endif
#if PRECISION == 2
typedef double Real;
#endif

void upload(const Real *host, int n) {
  Real *device;
  cudaMalloc(&device, n * sizeof(Real));
  cudaMemcpy(device, host, n, cudaMemcpyHostToDevice); // want warning "bytes"
  cudaFree(device);
}
