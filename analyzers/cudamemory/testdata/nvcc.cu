__constant__ __shared__ int twice; // want error "both __shared__ and __constant__"
__device__ __constant__ int redundant;
__device__ thread_local int perThread; // want error "cannot be thread_local"
__managed__ const int fixed = 1; // want error "be const"
__constant__ char small[1024];
__constant__ char large[70000]; // want error "takes 70000 bytes"

struct Tile {
  __shared__ float cells[4]; // want warning "no effect on field 'cells'"
  static __device__ int count; // want error "static member 'count'"
};

__global__ void kernel(int *out) {
  __shared__ int fine[32];
  static __device__ int calls;
  extern __shared__ float dynamic[];
  extern __shared__ float *pointer; // want warning "array without a size"
  __constant__ int local; // want error "only if it is static"
  *out = small[*out] + large[*out];
}

__global__ void greedy(int *out) { // want error "65536 bytes"
  __shared__ int rows[8192], columns[8192];
  rows[threadIdx.x] = columns[threadIdx.y] = 1;
  *out = rows[*out] + columns[*out];
}

template <int Size> __global__ void guarded(int *out) {
  if (Size > 8192) return;
  __shared__ int tile[Size];
  tile[threadIdx.x] = 1;
  *out = tile[*out];
}
template __global__ void guarded<16384>(int *);

void host() {
  __shared__ int tile[32]; // want error "cannot be declared in host function 'host'"
  static __device__ int calls; // want error "cannot be declared in host function 'host'"
}
