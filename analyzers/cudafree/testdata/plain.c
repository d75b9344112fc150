#include <hip/hip_runtime_api.h>
#include <stdlib.h>

void late(float *h) {
  float *d;
  hipMalloc((void **)&d, 64);
  hipMemcpy(h, d, 64, hipMemcpyDeviceToHost);
  hipFree(d);
  hipMemcpy(h, d, 64, hipMemcpyDeviceToHost); // want warning "used after hipFree"
}

void family(void) {
  float *d;
  hipMalloc((void **)&d, 64);
  free(d); // want warning "only hipFree releases"
}

void staged(float *d) {
  float *h = malloc(64);
  free(h);
  hipMemcpy(d, h, 64, hipMemcpyHostToDevice); // want warning "used after free"
}
