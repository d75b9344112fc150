// options: -compiler=clang
struct Tile { static __device__ int count; };
__managed__ int common; // want warning "ignores __managed__"

__global__ void kernel() {
  extern __shared__ float sized[8]; // want error "array without a size"
  __device__ __shared__ int both; // want error "both __device__ and __shared__"
}

void host() { static __device__ int calls; }
inline __host__ __device__ void deviceOnly() { __shared__ int tile[32]; }
__host__ __device__ void anywhere() { __shared__ int tile[32]; } // want error "cannot be declared in host-device function"
