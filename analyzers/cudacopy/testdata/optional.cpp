// The host's side of an optional GPU back end, with no kernel in it.
#include <vector>
#ifdef USE_CUDA
#include <cuda_runtime.h>
#endif

void upload(float *table, const std::vector<float> &values) {
#ifdef USE_CUDA
  std::vector<float> scaled(values.size());
  cudaMemcpy(table, scaled.data(), scaled.size() * sizeof(float), cudaMemcpyDeviceToHost); // want warning "needs a source on the device"
#else
  table[0] = values[0];
#endif
}
