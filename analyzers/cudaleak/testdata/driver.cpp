#include <cuda.h>
void never(const void *host) {
  CUdeviceptr p;
  cuMemAlloc(&p, 64); // want warning "never freed"
  cuMemcpyHtoD(p, host, 64);
}
void freed(const void *host) {
  CUdeviceptr p;
  cuMemAlloc(&p, 64);
  cuMemcpyHtoD(p, host, 64);
  cuMemFree(p);
}
