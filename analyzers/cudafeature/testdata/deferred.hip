#include <hip/hip_runtime.h>

inline __host__ __device__ void hostOnly() { throw 1; }
inline __host__ __device__ void reached() { throw 1; } // want error "uses exceptions"

__global__ void kernel(int n) {
  float window[n];
  reached(); // want note "kernel 'kernel' calls"
}
void host() { hostOnly(); }
