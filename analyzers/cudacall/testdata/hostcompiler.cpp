// With no kernel and no launch, a plain C++ compiler may build this, and then __device__ means nothing.
#include <cuda_runtime_api.h>

struct Corner {
  float x;
  __device__ void set(float to) { x = to; }
};

void mirror(Corner &c) { c.set(-c.x); }
