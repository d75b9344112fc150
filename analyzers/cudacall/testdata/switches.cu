// flags: -UOFF

#ifdef ACCELERATED
#define BOTH __host__ __device__
#else
#define BOTH
#endif

#ifndef ACCELERATED
#define DEVICE inline
#else
#define DEVICE __device__
#endif

#ifdef OFF
#define NEVER __device__
#else
#define NEVER
#endif

BOTH int both() { return 1; }
DEVICE int device() { return 1; }
NEVER int never() { return 1; }

#if ACCELERATED
__device__
#endif
int bare() { return 1; }

__global__ void unknown(int *p) { *p = both() + device() + bare(); }
__global__ void known(int *p) { *p = never(); } // want error "never"

#if defined(MYLIB_USE_CUDA) && _CUDA_ENABLED && !defined(USE_HIP) && !defined(NO_CUDA) && !defined(BARRACUDA_ENABLED)
__global__ void switchedOn(int *p) { *p = never(); } // want warning "never"
#endif

#ifdef __HIPCC__
#define FOR_HIP __device__
#else
#define FOR_HIP
#endif
FOR_HIP int ported() { return 1; }
__device__ int callsPorted() { return ported(); }

#ifndef ACCELERATED
#define __global__
#endif
__global__ void emulated(int *p) { p[threadIdx.x] = 0; }
