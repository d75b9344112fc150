#include <hip/hip_runtime.h>
__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); } // want error "HIP allows only on the host"
void host() { hipLaunchKernelGGL(child, 1, 1, 0, 0); }
