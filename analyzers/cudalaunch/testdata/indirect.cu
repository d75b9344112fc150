__global__ void __launch_bounds__(128) k(float *v) {}
template <class K> void wrapper(const K &kernel, float *v) { kernel<<<1, 256>>>(v); } // want warning "__launch_bounds__ of 'k'"
void wrapped(float *v) { wrapper(k, v); }
void byPointer(void (*kernel)(float *), float *v) { kernel<<<1, 2048>>>(v); } // want warning "2048 threads"
void byConfig(float *v) {
  cudaLaunchConfig_t config = {};
  config.gridDim = 1;
  config.blockDim = 512;
  cudaLaunchKernelEx(&config, k, v); // want warning "__launch_bounds__ of 'k'"
}
