// options: -compiler=clang
void side() {}
__device__ void side() {}

__host__ __device__ void both();
__device__ void both(); // want error "as a device function here, but as a host-device function before"
void step();
__global__ void step(); // want error "as a kernel here"

struct Shape { __host__ __device__ virtual float area(); };
struct Square : Shape { __device__ float area() override; }; // want warning "overrides"
