#include <hip/hip_runtime.h>

void download(float *host, size_t bytes) {
  float *dev;
  hipMalloc(&dev, bytes);
  hipMemcpyDtoH(host, dev, bytes);
  hipMemcpyDtoH(dev, host, bytes); // want warning "needs a destination on the host"
}
