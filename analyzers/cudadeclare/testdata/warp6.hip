#include <hip/hip_runtime.h>
#if HIP_VERSION_MAJOR == 6 && HIP_VERSION == 60400000
__global__ void __launch_bounds__(4 * warpSize) k() { __shared__ float part[256 / warpSize]; }
__global__ int read() {} // want error "must return void"
#endif
