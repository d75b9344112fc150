// Just enough for Clang to parse HIP without ROCm.
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

struct dim3 { __host__ __device__ dim3(unsigned); };
extern "C" int __hipPushCallConfiguration(dim3, dim3, unsigned long = 0, void * = 0);
