// command: nvcc -gencode arch=compute_70,code=sm_86 -arch=sm_90a -Xcompiler -fno-exceptions
void host();
__global__ void k() {
#if __CUDA_ARCH__ == 860
  host();
#elif __CUDA_ARCH__ == 700
  host(); // want error "host"
#elif defined(__CUDA_ARCH_FEAT_SM90_ALL) && __CUDA_ARCH_SPECIFIC__ == 900
  host(); // want error "host"
#elif __CUDA_ARCH__ == 900
  host(); // want error "host"
#endif
#if defined(__cpp_exceptions) || defined(__CUDA_ARCH_FEAT_SM100_ALL)
  host();
#endif
}
