#include <algorithm>

int counter; // want note "without __device__"
int load();
const int limit = 8;
const int loaded = load();
constexpr float weights[2] = {0.25f, 0.75f};
struct Settings { static int level; static const int size = 4; };
__device__ int total;
__constant__ int factor;
__constant__ float taps[4];
__managed__ int common;

__global__ void device(int *out, int i) {
  out[0] = counter; // want error "kernel 'device' uses host variable 'counter'"
  out[1] = Settings::level; // want error "host variable 'level'"
  out[2] = loaded; // want error "host variable 'loaded'"
  out[3] = limit + Settings::size + total + factor + common + sizeof counter;
  out[4] = weights[i]; // want error "address of host constant 'weights'"
  out[5] = std::min(i, limit); // want error "address of host constant 'limit'"
  out[6] = min(i, limit);
  static int calls;
  calls++;
  factor = 2; // want error "writes __constant__ variable 'factor'"
  taps[i] = 0; // want warning "writes __constant__ variable 'taps'"
  threadIdx.x = 0; // want error "cannot be changed"
}

inline __device__ int unused() { return counter; } // want warning "uses host variable"
inline __host__ __device__ int hostOnly() { return counter; }

int host(int value) {
  total = 0; // want warning "writes __device__ variable 'total' directly"
  value += taps[1]; // want warning "reads __constant__ variable 'taps' directly"
  cudaMemcpyToSymbol(total, &value, sizeof total);
  cudaMemcpyToSymbol(taps, &value, sizeof value);
  common = hostOnly();
  return threadIdx.x; // want warning "exists only on the device"
}
