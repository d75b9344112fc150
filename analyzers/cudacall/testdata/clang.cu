// options: -compiler=clang
int side() { return 0; }
__device__ int side() { return 1; }
int onHost() { return side(); }
__device__ int onDevice() { return side(); }
__host__ __device__ int onBoth() { return side(); }

inline __device__ int unused() { return onHost(); } // want error "calls host function 'onHost'"

inline __host__ __device__ int leaf() { return onHost(); } // want error "also compiled for the device"
inline __host__ __device__ int branch() { return leaf(); } // want note "'branch' calls host-device function 'leaf'"
__global__ void root(int *out) { *out = branch(); } // want note "kernel 'root' calls"
inline __host__ __device__ int deviceOnly() { return onDevice(); }
__global__ void fine(int *out) { *out = deviceOnly(); }

constexpr int twice(int x) { return 2 * x; }
__global__ void constant(int *out) { *out = twice(*out); }

void address() { int (*pointer)() = onDevice; } // want error "takes the address of device function"
int early = onDevice(); // want error "initialised on the host"

struct HostPart { HostPart(); };
struct DevicePart { __device__ DevicePart(); };
struct Mixed { HostPart a; DevicePart b; };
void collide() { Mixed mixed; } // want error "would need both a host and a device function"

#pragma clang force_cuda_host_device begin
inline int forced() { return 1; }
#pragma clang force_cuda_host_device end
__global__ void callsForced(int *out) { *out = forced(); }
