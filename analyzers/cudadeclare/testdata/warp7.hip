// options: -compiler=hipcc-7
#include <hip/hip_runtime.h>
#if HIP_VERSION_MAJOR == 7
__global__ void __launch_bounds__(4 * warpSize) k() {} // want error "integer constant"
#endif
