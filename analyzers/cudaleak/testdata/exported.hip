#include <hip/hip_runtime.h>
#include "generated_export.h"
LIB_EXPORT void never();
void never() {
  float *v;
  hipMalloc(&v, 256); // want warning "never freed"
  hipMemset(v, 0, 256);
}
