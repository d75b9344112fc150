// command: hipcc -arch=sm_80
#include <hip/hip_runtime.h>
void host();
__global__ void k() {
#if defined(__HIP_PLATFORM_NVIDIA__) && __CUDA_ARCH__ == 800
  host(); // want error "host"
#elif defined(__HIP_PLATFORM_AMD__)
  host();
#endif
}
