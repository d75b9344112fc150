// options: -compiler=clang
int counter;
constexpr float weights[2] = {0.25f, 0.75f};
struct Timer { Timer(); int start; };
const Timer timer;

inline __device__ float unused(int i) {
  return weights[i] +
         counter + // want error "host variable 'counter'"
         timer.start; // want error "host variable 'timer'"
}

inline __host__ __device__ int hostOnly() { return counter; }
inline __host__ __device__ int reached() { return counter; } // want error "host variable 'counter'"
__global__ void kernel(int *out) { *out = reached(); }
int host() { return hostOnly() + blockIdx.x; } // want error "exists only on the device"
