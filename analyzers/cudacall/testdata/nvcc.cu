#include <cstdio>
#include <vector>

int onHost(int x) { return x; } // want note "without __device__"
__device__ int onDevice(int x) { return x; }
__host__ __device__ int onBoth(int x) { return x; }
__global__ void fill(int *out) { *out = onDevice(1) + onBoth(2); }

__global__ void callsHost(int *out) {
  *out = onHost(1); // want error "kernel 'callsHost' calls host function 'onHost'"
  printf("%f\n", sqrtf(*out));
  puts("done"); // want error "host function 'puts'"
}

__global__ void usesLibrary(std::vector<int> *values, int *out) {
  *out = values->size(); // want error "vector::size"
}

void host(int *out) {
  *out = onDevice(1); // want error "host function 'host' calls device function 'onDevice'"
  __syncthreads(); // want error "device function '__syncthreads'"
  fill(out); // want error "kernel 'fill' is called like a function"
  onHost<<<1, 1>>>(1); // want error "host function 'onHost' cannot be launched"
  onDevice<<<1, 1>>>(1); // want error "device function 'onDevice' cannot be launched"
  fill<<<1, 1>>>(out);
  int (*pointer)(int) = onDevice;
}

inline __device__ int neverNeeded() { return onHost(1); } // want warning "calls host function"

inline __host__ __device__ int hostOnly() { return onHost(1); }
inline __host__ __device__ int reached() { return onHost(1); } // want warning "also compiled for the device"
inline __host__ __device__ int unguarded() { return onDevice(1); } // want error "also compiled for the host"
__global__ void reaches(int *out) { *out = reached(); }
int useHostOnly() { return hostOnly(); }

struct DeviceTask { __device__ void run() {} };
template <class Task> __host__ __device__ void perform(Task task) { task.run(); }
template <class Task> void performOnHost(Task task) { task.run(); } // want warning "calls device function 'DeviceTask::run'"
__global__ void performs() { perform(DeviceTask()); }
void performsOnHost() { performOnHost(DeviceTask()); }

int widened();
__device__ int widened() { return 1; }
int usesWidened() { return widened(); }

#pragma nv_exec_check_disable
template <class Task> __host__ __device__ void excused(Task task) { task.run(); }
struct HostTask { void run() {} };
__global__ void excuses() { excused(HostTask()); }

template <class T> __device__ T instantiated(T x) { return onHost(x); } // want error "calls host function"
template __device__ int instantiated<int>(int);

__global__ void lambdas(int *out) {
  *out = [] { return onDevice(1); }();
  *out = [] { return onHost(1); }(); // want error "a device lambda calls host function"
  if constexpr (sizeof(int) == 1) onHost(1);
}

constexpr int twice(int x) { return 2 * x; }
__global__ void relaxed(int *out) { *out = twice(*out); }

__device__ int (*stored)(int) = onHost; // want error "holds the address of host function 'onHost'"
__device__ int (*fine)(int) = onDevice;
int early = onDevice(1); // want warning "initialised on the host"
